<!-- Good news for Home. Each loads by itself, and draws nothing unless it has some. -->
<script lang="ts">
  import HistoryOffer from "../activity/HistoryOffer.svelte";
  import ImportNotice from "../import/ImportNotice.svelte";
  import ModelNotice from "../meaning/ModelNotice.svelte";
  import UpdateNotice from "../updates/UpdateNotice.svelte";
</script>

<UpdateNotice />
<ModelNotice />
<ImportNotice />
<HistoryOffer />
