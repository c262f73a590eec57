<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../../api";
  import { rank } from "../../logic/checks";
  import { keyOf, toolCount } from "../../logic/targets";
  import { byName, count } from "../../logic/words";
  import CopyButton from "../../parts/CopyButton.svelte";
  import DamagedStore from "../../parts/DamagedStore.svelte";
  import Empty from "../../parts/Empty.svelte";
  import LostStore from "../../parts/LostStore.svelte";
  import Page from "../../parts/Page.svelte";
  import PausedNotice from "../../parts/PausedNotice.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { damage } from "../../state/damage.svelte";
  import { health } from "../../state/health.svelte";
  import MeaningSection from "../meaning/MeaningSection.svelte";
  import ToolHealth from "./ToolHealth.svelte";

  const checkups = $derived(app.connections.map(({ target }) => health.of(target)));
  const running = $derived(checkups.some((checkup) => checkup.running));
  const troubled = $derived(
    app.connections.filter(({ target }) =>
      health.of(target).checks.some((c) => c.status === "fail" || c.status === "warn"),
    ),
  );
  const worstFirst = $derived(
    [...app.connections].sort(
      (a, b) => rank(health.of(a.target).checks) - rank(health.of(b.target).checks) || byName(a, b),
    ),
  );
  const subtitle = $derived.by(() => {
    if (checkups.length === 0 || damage.isFound) return undefined;
    if (running) return "Checking that memories get through…";
    if (troubled.length === 0) return "No problems were found.";
    return `${count(toolCount(troubled), "tool needs", "tools need")} attention.`;
  });

  let report = $state<string>();
  $effect(() => {
    report = undefined;
    if (!running) void api.healthReport().then((text) => (report = text));
  });

  function check(): void {
    void health.check(app.connections.map(({ target }) => target));
  }

  // Tools can be connected from elsewhere while this screen is open.
  const connected = $derived(app.connections.map(({ target }) => keyOf(target)).join());
  $effect(() => {
    if (connected) untrack(check);
  });
  calls.follow();
</script>

<svelte:window onfocus={() => !running && troubled.length > 0 && check()} />

<Page title="Health" {subtitle} busy={running} back={{ screen: "home", label: "Home" }}>
  {#snippet corner()}
    {#if checkups.length > 0}<CopyButton text={report} label="Copy report" /><button
        onclick={check}
      >
        Check again
      </button>{/if}
  {/snippet}

  {#each app.overview?.problems ?? [] as problem, index (index)}
    {#if problem.message !== app.failure?.message}<ProblemNotice {problem} />{/if}
  {/each}
  <LostStore />
  <DamagedStore />
  {#if app.overview}<PausedNotice place={app.overview.everywhere} />{/if}
  {#if !damage.isFound}
    {#each worstFirst as status (keyOf(status.target))}
      <ToolHealth {status} />
    {:else}
      <Empty
        icon="health"
        title="No tool is connected"
        text="Once you connect one, memhtml checks here that memories really reach it."
      >
        <button onclick={() => app.go("tools")}>Choose tools</button>
      </Empty>
    {/each}
    <MeaningSection />
  {/if}
</Page>
