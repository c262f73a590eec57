<!-- What switching history on means. Every place that switches it on shows this. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { count, listed } from "../../logic/words";
  import { history } from "./history.svelte";

  const earlier = $derived(history.earlier);

  onMount(() => void history.look());
</script>

<p>
  {#if earlier && earlier.count > 0}
    memhtml will read {count(earlier.count, "earlier chat")} in {listed(earlier.tools)}, and new
    ones as they come.
  {:else}
    memhtml found no earlier chats in your tools, and will read new ones as they come.
  {/if}
  They stay on this computer, without anything that looks like a password or key.
  <strong>Parts of a chat with one company’s AI may be shown to another company’s AI,</strong>
  when a chat starts or looks back in the same project.
</p>
