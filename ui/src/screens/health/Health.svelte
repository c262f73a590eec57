<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../../api";
  import type { Check } from "../../bindings";
  import { findingsOf, hasNotice, isOfStore, rank } from "../../logic/checks";
  import { keyOf, toolCount } from "../../logic/targets";
  import { byName, count } from "../../logic/words";
  import CopyButton from "../../parts/CopyButton.svelte";

  import Empty from "../../parts/Empty.svelte";

  import Page from "../../parts/Page.svelte";
  import Troubles from "../../parts/Troubles.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";

  import { health } from "../../state/health.svelte";
  import { needs } from "../../state/needs.svelte";
  import ModelRow from "../meaning/ModelRow.svelte";
  import CloudNotice from "../sync/CloudNotice.svelte";
  import CheckRow from "./CheckRow.svelte";
  import ToolHealth from "./ToolHealth.svelte";

  const checkups = $derived(app.connections.map(({ target }) => health.of(target)));
  const running = $derived(checkups.some((checkup) => checkup.running));
  const troubled = $derived(
    app.connections.filter(({ target }) =>
      health.of(target).checks.some((c) => c.status === "fail" || c.status === "warn"),
    ),
  );
  /** Each once, with a connection through which it can be mended. */
  const ofStore = $derived(
    new Map(
      app.connections.flatMap(({ target }) =>
        findingsOf(health.of(target).checks)
          .filter(isOfStore)
          .map((check) => [check.detail, { check, target }] as const),
      ),
    ),
  );
  const worstFirst = $derived(
    app.connections
      .filter((status) => !needs.stranded.includes(status))
      .sort(
        (a, b) =>
          rank(health.of(a.target).checks) - rank(health.of(b.target).checks) || byName(a, b),
      ),
  );
  const subtitle = $derived.by(() => {
    if (checkups.length === 0 || needs.isBlocked) return undefined;
    if (running) return "Checking that memories get through…";
    if (troubled.length === 0) return "No problems were found.";
    const isOwn = (c: Check) =>
      ["fail", "warn"].includes(c.status) && !isOfStore(c) && !hasNotice(c);
    const unwell = troubled.filter(({ target }) => health.of(target).checks.some(isOwn));
    if (unwell.length === 0) return "Your tools are set up as they should be.";
    return `${count(toolCount(unwell), "tool needs", "tools need")} attention.`;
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

  {#if app.overview}<Troubles overview={app.overview} place={app.overview.everywhere} />{/if}
  {#if !needs.isBlocked}
    <CloudNotice />
    {#if ofStore.size > 0}
      <section class="card divided" aria-label="The memory folder">
        {#each ofStore as [detail, finding] (detail)}<CheckRow {...finding} />{/each}
      </section>
    {/if}
    {#each worstFirst as status (keyOf(status.target))}
      <ToolHealth {status} />
    {/each}
    {#if app.connections.length === 0}<Empty
        icon="health"
        title="No tool is connected"
        text="Once you connect one, memhtml checks here that memories really reach it."
      >
        <button onclick={() => app.go("tools")}>Choose tools</button>
      </Empty>{/if}
    <section class="card" aria-label="Recall by meaning"><ModelRow /></section>
  {/if}
</Page>
