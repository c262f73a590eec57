<script lang="ts">
  import type { Overview } from "../../bindings";
  import Page from "../../parts/Page.svelte";
  import Troubles from "../../parts/Troubles.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";

  import { health } from "../../state/health.svelte";
  import { later } from "../../state/later.svelte";
  import { needs } from "../../state/needs.svelte";
  import { clock } from "../../state/poll.svelte";
  import Needs from "./Needs.svelte";
  import Summary from "./Summary.svelte";

  /** The checks start programs, so they leave the processor to the launch for this long. */
  const CHECK_AFTER_MS = 1000;

  let { overview }: { overview: Overview } = $props();
  const time = clock();

  calls.follow();
  $effect(() => {
    const targets = app.connections.map(({ target }) => target);
    const timer = setTimeout(() => health.checkDoubtful(targets), CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  });
</script>

<Page title="Home">
  <Summary {overview}>
    <Troubles {overview} place={overview.everywhere} />
    <Needs />
    {#if later.parts && !needs.isDamaged}<later.parts.StoreNeeds />{/if}
  </Summary>
  {#if later.parts && !needs.isBlocked}
    <later.parts.Offers />
    <div class="columns">
      <later.parts.ToolUse now={time.now} />
      <later.parts.Lately now={time.now} />
    </div>
  {/if}
</Page>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(max(330px, 40%), 100%), 1fr));
    gap: 14px 20px;
  }
</style>
