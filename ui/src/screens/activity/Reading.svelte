<script lang="ts">
  import Notice from "../../parts/Notice.svelte";
  import { history } from "./history.svelte";

  const { done, total } = $derived(history.task.progress ?? { done: 0, total: 0 });
  const far = $derived(
    total > 0 ? `${Math.floor((100 * done) / total)}%` : `${Math.floor(done / 1e6)} MB`,
  );
</script>

<Notice tone="info" title="Reading your chats…">
  <p role="status">{far} so far</p>
  {#snippet actions()}
    <button onclick={() => history.task.cancel()}>Cancel</button>
  {/snippet}
</Notice>
