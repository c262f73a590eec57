<!-- Offers chat history once, when the user's tools have chats to read. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import { history } from "./history.svelte";
  import HistoryTerms from "./HistoryTerms.svelte";
  import Reading from "./Reading.svelte";

  const earlier = $derived(history.earlier);

  onMount(() => void history.look());
</script>

{#if history.task.progress}
  <Reading />
{:else if earlier?.isOffered && earlier.count > 0}
  <Notice tone="info" title="Carry on in any tool: {count(earlier.count, 'chat')} found">
    <p>With chat history on, you can say “carry on where I left off” in another tool.</p>
    <HistoryTerms />
    {#snippet actions()}
      <button onclick={() => history.decline()}>No thanks</button>
      <button onclick={() => history.accept()}>Switch history on</button>
    {/snippet}
  </Notice>
{/if}
