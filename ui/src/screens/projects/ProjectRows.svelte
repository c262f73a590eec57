<script lang="ts">
  import { MODE_LABELS } from "../../logic/recall";
  import { count } from "../../logic/words";
  import Icon from "../../parts/Icon.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { app } from "../../state/app.svelte";
  import { type Project, projects } from "../../state/projects.svelte";

  const SHOWN = 30;

  let { rows }: { rows: Project[] } = $props();
  let showsAll = $state(false);
  const isCut = $derived(!showsAll && rows.length > SHOWN + 1);

  function about({ stored, folders: [folder] }: Project): string {
    const place = folder ? app.shorten(folder) : stored?.remotes[0];
    return [count(stored?.memories ?? 0, "memory", "memories"), place].filter(Boolean).join(" · ");
  }

  function rules({ stored, paused, recallMode }: Project): string {
    const recall = paused ? "Paused" : recallMode && MODE_LABELS[recallMode];
    return [recall, stored?.private && "Kept private"].filter(Boolean).join(" · ");
  }
</script>

{#each isCut ? rows.slice(0, SHOWN) : rows as project (project.stored?.workspace ?? project.folders[0])}
  <button class="row" onclick={() => projects.open(project.folders[0], project.stored?.workspace)}>
    <span class="next"><Icon name={project.stored?.private ? "lock" : "folder"} size={18} /></span>
    <span class="grow">
      <span class="one-line">{project.label}</span>
      <span class="caption one-line">{about(project)}</span>
    </span>
    {#if project.stored?.problem}
      <StateLabel label="Can’t be read" tone="bad" />
    {:else if projects.isMissing(project)}
      <StateLabel label="Can’t be found" tone="warn" />
    {:else}
      <span class="caption">{rules(project)}</span>
    {/if}
    <span class="next"><Icon name="next" size={14} /></span>
  </button>
{/each}
{#if isCut}
  <button class="row" onclick={() => (showsAll = true)}>
    <span class="caption grow">Show all {rows.length}</span>
  </button>
{/if}

<style>
  button.row {
    padding-block: 9px;
  }
</style>
