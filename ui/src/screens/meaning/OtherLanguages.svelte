<!-- The offer of the multilingual model, for where the English one is in use. -->
<script lang="ts">
  import { model } from "./model.svelte";
</script>

<button onclick={() => model.download(true)} disabled={model.share !== null}>
  Add other languages ({model.sizeOf(true)})
</button>
