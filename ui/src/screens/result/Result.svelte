<script lang="ts">
  import { keyOf, toolCount } from "../../logic/targets";
  import { byName, count } from "../../logic/words";
  import Leftovers from "../../parts/Leftovers.svelte";
  import Page from "../../parts/Page.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { endsConnected, flow } from "../../state/flow.svelte";
  import { health } from "../../state/health.svelte";
  import ImportNotice from "../import/ImportNotice.svelte";
  import ModelNotice from "../meaning/ModelNotice.svelte";
  import ToolResult from "./ToolResult.svelte";

  const tools = $derived(
    [...(flow.reviewed?.review.tools ?? [])].sort(
      (a, b) => b.obstacles.length - a.obstacles.length || byName(a, b),
    ),
  );
  const failed = $derived(flow.outcomes.filter(({ problems }) => problems.length > 0));
  const connected = $derived(flow.outcomes.filter(endsConnected));
  const checkups = $derived(connected.map(({ target }) => health.of(target)));
  const checking = $derived(checkups.some(({ running }) => running));
  const undone = $derived(flow.intent.requests === "undo");
  const hasLeft = $derived(
    !flow.applying && !undone && failed.length === 0 && app.connections.length === 0,
  );
  let leftoversRemoved = $state(false);

  const title = $derived.by(() => {
    if (flow.applying) return "Applying…";
    if (failed.length > 0) return `${count(toolCount(failed), "tool")} could not be changed`;
    if (undone) return "The change was undone";
    if (flow.outcomes.every(({ action }) => action === "disconnect")) return "Disconnected";
    return flow.outcomes.every(({ action }) => action === "connect")
      ? "Connected"
      : "Changes applied";
  });

  const subtitle = $derived.by(() => {
    if (flow.applying) return "This takes a moment.";
    if (failed.length === flow.outcomes.length) return "The reason is below.";
    if (failed.length > 0) return "The reason is below. The rest went ahead.";
    if (connected.length === 0) return "Your memories are still in the memory folder.";
    if (checking) return "Checking that memories get through…";
    const healthy = checkups.every(({ checks }) => checks.every(({ ok }) => ok));
    if (!healthy) return "The files were changed, but a check found a problem.";
    const steps = connected.some(({ nextSteps }) => nextSteps.length > 0);
    return steps ? "What is left for you is under each tool." : "There is nothing left to do.";
  });

  function undo(): void {
    void flow.start({ title: "Undo the last change", requests: "undo" });
  }

  calls.follow();
</script>

<Page {title} {subtitle} status={flow.applying ? "Applying…" : ""} busy={flow.applying}>
  <ModelNotice />
  {#if hasLeft}<Leftovers bind:removed={leftoversRemoved} />{/if}
  {#if !flow.applying && connected.some(({ action }) => action === "connect")}
    <ImportNotice invites />
  {/if}
  <div class="card joined">
    {#each tools as tool (keyOf(tool.target))}
      <ToolResult
        {tool}
        outcome={flow.outcomes.find((o) => keyOf(o.target) === keyOf(tool.target))}
      />
    {/each}
  </div>
  {#if !flow.applying && connected.some(({ action }) => action === "connect")}
    <p class="caption">
      To see it work, tell a tool “remember that…”, or
      <button class="link" onclick={() => app.go("memories")}>add a memory yourself</button>.
    </p>
  {/if}

  {#snippet actions()}
    {#if !undone && !leftoversRemoved}
      <button disabled={flow.applying || !flow.outcomes.some((o) => o.changed)} onclick={undo}>
        Undo
      </button>
    {/if}
    <button
      class="primary"
      disabled={flow.applying}
      onclick={() => app.go(flow.isFirst && app.connections.length > 0 ? "home" : flow.origin)}
    >
      Done
    </button>
  {/snippet}
</Page>

<style>
  .joined {
    overflow: hidden;
  }
  .joined > :global(.card) {
    margin-top: -1px;
    border-width: 1px 0 0;
    border-radius: 0;
    box-shadow: none;
  }
</style>
