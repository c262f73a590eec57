<script lang="ts">
  import { authorName, KINDS } from "./names";
  import { shelf } from "./shelf.svelte";
  import { CROWDED, view } from "./view.svelte";

  const kinds = $derived(new Set([view.kind, ...view.all.map((row) => row.kind)]));
  const authors = $derived(
    [...new Set(view.all.map((row) => row.author ?? "").concat(view.author ?? []))].sort(),
  );
</script>

<input
  type="checkbox"
  aria-label="Select all"
  disabled={view.rows.length === 0}
  onchange={() => view.tickAll(true)}
/>
<select aria-label="Filter by project" class={{ set: view.place }} bind:value={view.place}>
  <option value="">Any project</option>
  <option value="every-chat">Every chat</option>
  <option value="when-relevant">When relevant</option>
  {#if shelf.crowdedOut.size > 0 || view.place === CROWDED}
    <option value={CROWDED}>Does not fit</option>
  {/if}
  {#each shelf.projects as { workspace } (workspace)}
    <option value="project:{workspace}">{shelf.projectName(workspace)}</option>
  {/each}
</select>
<select aria-label="Filter by kind" class={{ set: view.kind }} bind:value={view.kind}>
  <option value="">Any kind</option>
  {#each Object.entries(KINDS).filter(([kind]) => kinds.has(kind)) as [kind, name] (kind)}
    <option value={kind}>{name}</option>
  {/each}
</select>
<select
  aria-label="Filter by author"
  class={{ set: view.author !== null }}
  bind:value={view.author}
>
  <option value={null}>Any author</option>
  {#each authors as author (author)}<option value={author}>{authorName(author)}</option>{/each}
</select>
<select aria-label="Sort" class="sort" bind:value={view.order}>
  <option value="changed">Last changed</option>
  <option value="newest">Newest first</option>
  <option value="oldest">Oldest first</option>
  <option value="unused">Never used first</option>
  <option value="title">A to Z</option>
</select>

<style>
  input {
    margin-right: 4px;
  }
  select {
    width: 118px;
    padding-inline: 8px 26px;
    overflow: hidden;
    border-color: transparent;
    outline-offset: 0;
    background-color: transparent;
    box-shadow: none;
    color: var(--muted);
    text-overflow: ellipsis;
  }
  select:hover {
    background-color: var(--hover);
  }
  select[aria-label$="kind"] {
    width: 104px;
  }
  select.set {
    background-color: var(--info-wash);
    color: var(--info);
  }
  .sort {
    width: 126px;
    margin-left: auto;
  }
</style>
