<script lang="ts">
  let { notes }: { notes: string } = $props();
</script>

{#if notes.trim()}
  <details>
    <summary>What is new</summary>
    <p>{notes.trim()}</p>
  </details>
{/if}

<style>
  p {
    margin-top: 6px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
