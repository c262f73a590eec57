<script lang="ts">
  import Inline from "./Inline.svelte";
  import { blocksOf } from "./prose";

  let { text }: { text: string } = $props();
</script>

<div class="prose">
  {#each blocksOf(text) as block, at (at)}
    {#if block.kind === "code"}
      <pre class="printout">{block.text}</pre>
    {:else if block.kind === "heading"}
      <h3>{block.text}</h3>
    {:else if block.kind === "item"}
      <div class="item" style:margin-left="{block.depth * 20}px">
        <span class="muted">{block.bullet}</span>
        <p><Inline text={block.text} /></p>
      </div>
    {:else}
      <p><Inline text={block.text} /></p>
    {/if}
  {/each}
</div>

<style>
  .prose {
    line-height: 1.55;
    cursor: auto;
  }
  .prose > * + * {
    margin-top: 10px;
  }
  p {
    white-space: pre-wrap;
  }
  .item {
    display: flex;
    gap: 6px;
  }
  .item span {
    flex: none;
    min-width: 14px;
    text-align: right;
  }
  .prose > :is(.item, h3, p) + .item {
    margin-top: 3px;
  }
</style>
