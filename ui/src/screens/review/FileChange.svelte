<script lang="ts">
  import type { FileReview } from "../../bindings";
  import DiffView from "../../parts/DiffView.svelte";

  const CHANGES = { new: "New", changed: "Changed", removed: "Removed" };

  let { file }: { file: FileReview } = $props();
  const { added, removed } = $derived(file.diff);
  // A change to one of the user's own files is what they came to see; a whole file can wait.
  let open = $derived(file.change === "changed");
</script>

<details class="divided" bind:open>
  <summary>
    <code class="grow">{file.shown}{file.linkTarget ? ` → ${file.linkTarget}` : ""}</code>
    <span class="caption">{CHANGES[file.change]}</span>
    <code class="counts">
      {#if added > 0}<span class="added">+{added}</span>{/if}
      {#if removed > 0}<span class="removed">−{removed}</span>{/if}
    </code>
  </summary>
  {#if open}<DiffView diff={file.diff} />{/if}
</details>

<style>
  summary {
    padding: 8px 16px;
  }
  summary:hover {
    background: var(--hover);
  }
  .caption,
  .counts {
    flex: none;
  }
  .counts {
    min-width: 4ch;
    text-align: right;
  }
  .added {
    color: var(--good);
  }
  .removed {
    color: var(--bad);
  }
</style>
