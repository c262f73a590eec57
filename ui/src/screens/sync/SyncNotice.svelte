<!-- What syncing needs the user for. It draws nothing otherwise. -->
<script lang="ts">
  import CloudNotice from "./CloudNotice.svelte";
  import Steps from "./Steps.svelte";
  import { syncing } from "./syncing.svelte";
  import Trouble from "./Trouble.svelte";

  syncing.follow();
</script>

<CloudNotice />
<Trouble />
<Steps />
