<!-- Who will see what, and what crosses the network. It is never folded or greyed. -->
<script lang="ts">
  import type { Reviewed } from "../../bindings";
  import { listed } from "../../logic/words";
  import Icon from "../../parts/Icon.svelte";
  import HistoryTerms from "../activity/HistoryTerms.svelte";

  let { reviewed }: { reviewed: Reviewed } = $props();
  const { review, savedTools, setsHistory } = $derived(reviewed);
  const connects = $derived(review.tools.some(({ action }) => action === "connect"));
</script>

{#if connects || savedTools.length > 0 || setsHistory}
  <section class="card padded" aria-label="Privacy">
    <Icon name="lock" size={20} />
    <div class="grow stack">
      {#if connects}
        <p>
          <strong>A memory that a tool is given goes to its AI provider,</strong>
          like anything you type there.
        </p>
      {/if}
      {#if savedTools.length > 0}
        <p>
          <strong>Your chats in {listed(savedTools)} will be saved</strong>
          on this computer, where your tools can search them: each prompt, and the start and end of its
          answer.
        </p>
      {:else if setsHistory === false}
        <p><strong>No chat is saved.</strong> You can switch chat history on in Settings.</p>
      {/if}
      {#if setsHistory}<HistoryTerms />{/if}
    </div>
  </section>
{/if}

<style>
  section {
    display: flex;
    gap: 18px;
    padding-left: 22px;
    border-color: transparent;
    background: var(--info-wash);
  }
  section > :global(svg) {
    color: var(--info);
  }
  .stack {
    gap: 6px;
  }
</style>
