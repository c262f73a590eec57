<script lang="ts">
  import type { Overview } from "../../bindings";
  import { standingOf } from "../../logic/standing";
  import { isConnected, toolCount } from "../../logic/targets";
  import { requestsOf } from "../../logic/wishes";
  import { count } from "../../logic/words";
  import Page from "../../parts/Page.svelte";
  import Troubles from "../../parts/Troubles.svelte";
  import { npmNote } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { checklist } from "../../state/checklist.svelte";
  import { flow } from "../../state/flow.svelte";
  import { later } from "../../state/later.svelte";
  import ToolList from "./ToolList.svelte";

  let { overview }: { overview: Overview } = $props();
  const place = $derived(checklist.place ?? overview.everywhere);
  let query = $state("");
  const isFirstRun = $derived(app.connections.length === 0 && place.project === null);
  const heading = $derived.by(() => {
    if (place.project !== null) {
      const back = { screen: "project", label: app.projectName(place.project) } as const;
      return { title: `Tools in ${back.label}`, subtitle: app.shorten(place.project), back };
    }
    const title = isFirstRun ? "Give your AI tools a memory" : "Tools";
    return { title, subtitle: "The ticked tools share one memory, kept on this computer." };
  });
  const changing = $derived(checklist.wishes.filter(({ change }) => change));

  const status = $derived.by(() => {
    const parts = (["connect", "update", "disconnect"] as const).flatMap((kind) => {
      const number = changing.filter(({ change }) => change === kind).length;
      return number > 0 ? `${count(number, "tool")} to ${kind}` : [];
    });
    if (parts.length > 0) return `${parts.join(", ")}. Nothing changes until you apply.`;
    const connected = place.statuses.filter(isConnected);

    if (connected.length === 0) {
      return checklist.wishes.some(({ inherited }) => inherited)
        ? "Your tools need no set-up of their own to work here."
        : "Tick the tools that should remember.";
    }
    const troubled = connected.filter((one) => ["warn", "bad"].includes(standingOf(one).tone));
    if (troubled.length > 0)
      return `${count(toolCount(troubled), "tool needs", "tools need")} attention.`;
    return `${count(toolCount(connected), "tool is", "tools are")} connected. There is nothing to change.`;
  });

  function review(): void {
    const staying = changing.filter(({ ticked }) => ticked).map((wish) => wish.status);
    const requests = requestsOf(changing);
    void flow.start({ title: "Review changes", requests, note: npmNote(staying) });
  }
</script>

<Page {...heading} {status}>
  {#snippet corner()}
    {#if later.parts}
      <input type="search" aria-label="Find a tool" placeholder="Find a tool" bind:value={query} />
    {/if}
  {/snippet}

  <Troubles {overview} {place} />
  {#if place.project !== null && later.parts}<later.parts.Sharing {place} />{/if}
  <ToolList {place} {query} store={overview.store} />
  {#if place.project === null && later.parts}<later.parts.BelowTools {overview} {isFirstRun} />{/if}

  {#snippet actions()}
    <button class="primary" disabled={changing.length === 0} onclick={review}>
      Review changes
    </button>
  {/snippet}
</Page>

<style>
  input[type="search"] {
    width: 150px;
    min-height: 30px;
    padding-block: 4px;
    font-size: var(--small);
  }
</style>
