<script lang="ts">
  import { api, asFailure, type Failure } from "../../api";
  import type { Lately, Run } from "../../bindings";
  import { ago, count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Icon from "../../parts/Icon.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { projects } from "../../state/projects.svelte";
  import Week from "./Week.svelte";

  let { now }: { now: number } = $props();
  let lately = $state.raw<Lately>();
  let runs = $state.raw<Run[]>([]);
  let failure = $state.raw<Failure>();

  async function read(): Promise<void> {
    try {
      [lately, runs] = await Promise.all([api.savedLately(), api.readActivity(), projects.load()]);
      failure = undefined;
    } catch (error) {
      failure = asFailure(error);
    }
  }

  // A tool that has called may have saved something.
  $effect(() => {
    if (calls.latest) void read();
  });
</script>

{#if failure}
  <div><ProblemNotice problem={failure} /></div>
{:else if lately}
  {#if lately.count > 0}<Week {lately} {runs} />{/if}
  <Section title="Saved lately">
    {#snippet corner()}
      {#if lately && lately.count > 0}
        <button class="link" onclick={() => app.go("memories")}>
          See {count(lately.count, "memory", "memories")}
        </button>
      {/if}
    {/snippet}

    {#each lately.newest as { path, title, workspace, at } (path)}
      <button class="row" onclick={() => app.openMemory(path)}>
        <span class="grow">
          <span class="one-line">{title}</span>
          <span class="caption one-line">
            {workspace ? `${projects.label(workspace)} · ` : ""}{ago(at, now)}
          </span>
        </span>
        <span class="next"><Icon name="next" size={14} /></span>
      </button>
    {:else}
      <Empty
        icon="memories"
        title="Nothing is saved yet"
        text="Tell a connected tool “remember that…”, and it will show here."
      />
    {/each}
  </Section>
{/if}

<style>
  button.row {
    padding: 9px 14px;
  }
</style>
