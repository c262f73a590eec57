<!-- What the user should know before anything else, on Home, Tools and Health. -->
<script lang="ts">
  import type { Overview, PlaceOverview } from "../bindings";
  import { keyOf } from "../logic/targets";
  import DamagedStore from "./DamagedStore.svelte";
  import LostStore from "./LostStore.svelte";
  import Notice from "./Notice.svelte";
  import PausedNotice from "./PausedNotice.svelte";
  import ProblemNotice from "./ProblemNotice.svelte";
  import { repair } from "../state/actions";
  import { app } from "../state/app.svelte";
  import { flow } from "../state/flow.svelte";
  import { needs } from "../state/needs.svelte";

  let { overview, place }: { overview: Overview; place: PlaceOverview } = $props();
  const { stranded } = $derived(needs);
  // Once the user has applied something, the interrupted run is old news.
  const recovery = $derived(flow.outcomes.length === 0 ? overview.recovery : null);
  const damaged = $derived(
    app.connections.filter(({ target }) => recovery && keyOf(target) === keyOf(recovery.target)),
  );
</script>

{#each overview.problems as problem, index (index)}
  {#if problem.message !== app.failure?.message}<ProblemNotice {problem} />{/if}
{/each}

{#if recovery}
  <Notice
    tone={recovery.complete ? "info" : "warn"}
    title="A change to {recovery.name} was interrupted"
  >
    {#if recovery.complete}
      <p>memhtml put its files back as they were. Nothing was lost, and you can try again.</p>
    {:else}
      <p>One of its files has been saved since, so memhtml left that one alone.</p>
      {#if damaged.length > 0}
        <div><button onclick={() => repair(damaged)}>Repair {recovery.name}</button></div>
      {/if}
    {/if}
  </Notice>
{/if}

{#if stranded.length > 0}
  <Notice tone="bad" title="memhtml was moved">
    <p>Your tools still look for it in its old place, so they get no memories.</p>
    {#snippet actions()}<button onclick={() => repair(stranded)}>Repair them all</button>{/snippet}
  </Notice>
{/if}

<LostStore />
<DamagedStore />
<PausedNotice place={overview.everywhere.paused ? overview.everywhere : place} />
