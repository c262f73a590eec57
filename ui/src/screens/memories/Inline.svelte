<!-- One run of text with its `code` and **bold**. All of it stays text. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#each text.split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/) as piece, at (at)}
  {#if at % 2 === 0}{piece}{:else if piece.startsWith("`")}<code>
      {piece.slice(1, -1)}
    </code>{:else}<strong>{piece.slice(2, -2)}</strong>{/if}
{/each}

<style>
  code {
    padding: 1px 4px;
    border-radius: 4px;
    background: var(--hover);
  }
</style>
