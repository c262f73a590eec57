<!-- Every filter, and the order, in one menu. -->
<script lang="ts">
  import Menu from "../../parts/Menu.svelte";
  import { authorName, KINDS } from "./names";
  import { shelf } from "./shelf.svelte";
  import { CROWDED, view } from "./view.svelte";

  const kinds = $derived(new Set([view.kind, ...view.all.map((row) => row.kind)]));
  const authors = $derived(
    [...new Set(view.all.map((row) => row.author ?? "").concat(view.author ?? []))].sort(),
  );
  const inForce = $derived([view.place, view.kind, view.author !== null].filter(Boolean).length);
  const id = $props.id();
</script>

<Menu label={inForce > 0 ? `Filter (${inForce})` : "Filter"} isSet={inForce > 0}>
  <div class="filters">
    <label for="{id}-place">Where it applies</label>
    <select id="{id}-place" bind:value={view.place}>
      <option value="">Anywhere</option>
      <option value="every-chat">Every chat</option>
      <option value="when-relevant">When relevant</option>
      {#if shelf.crowdedOut.size > 0 || view.place === CROWDED}
        <option value={CROWDED}>Does not fit</option>
      {/if}
      {#each shelf.projects as { workspace } (workspace)}
        <option value="project:{workspace}">{shelf.projectName(workspace)}</option>
      {/each}
    </select>
    <label for="{id}-kind">Kind</label>
    <select id="{id}-kind" bind:value={view.kind}>
      <option value="">Any kind</option>
      {#each Object.entries(KINDS).filter(([kind]) => kinds.has(kind)) as [kind, name] (kind)}
        <option value={kind}>{name}</option>
      {/each}
    </select>
    <label for="{id}-author">Saved by</label>
    <select id="{id}-author" bind:value={view.author}>
      <option value={null}>Anyone</option>
      {#each authors as author (author)}<option value={author}>{authorName(author)}</option>{/each}
    </select>
    <label for="{id}-order">Order</label>
    <select id="{id}-order" bind:value={view.order}>
      <option value="changed">Last changed</option>
      <option value="newest">Newest first</option>
      <option value="oldest">Oldest first</option>
      <option value="unused">Never used first</option>
      <option value="title">A to Z</option>
    </select>
  </div>
  {#if inForce > 0}<button onclick={() => view.clearFilters()}>Show all</button>{/if}
</Menu>

<style>
  .filters {
    display: grid;
    grid-template-columns: max-content minmax(0, 180px);
    align-items: center;
    gap: 8px 14px;
    padding: 8px 10px;
    font-size: var(--small);
  }

  select {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
