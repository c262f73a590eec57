<script lang="ts">
  import type { PlaceOverview } from "../../bindings";
  import { isConnected, keyOf } from "../../logic/targets";
  import type { Wish } from "../../logic/wishes";
  import { byName, count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Icon from "../../parts/Icon.svelte";
  import { app } from "../../state/app.svelte";
  import { checklist } from "../../state/checklist.svelte";
  import { later } from "../../state/later.svelte";
  import ToolRow from "./ToolRow.svelte";

  /** With more ticks than this, taking them off one by one is a chore. */
  const FEW = 4;
  /** The rows that a new window has room for. The first frame does without the rest. */
  const IN_VIEW = 11;

  interface Props {
    place: PlaceOverview;
    store: string;
    query: string;
  }
  let { place, store, query }: Props = $props();
  let unfolded = $state(false);

  /** "open code" finds OpenCode, and "lmstudio" finds LM Studio. */
  const squeezed = (text: string) => text.toLowerCase().replace(/[\s.-]/g, "");
  const isHere = ({ status, inherited }: Wish) =>
    status.detected || isConnected(status) || status.target.profile !== null || inherited !== null;

  const sought = $derived(squeezed(query));
  const seeksChatGpt = $derived(
    /gpt/.test(sought) ||
      (sought.length > 3 && ["chatgpt", "openai"].some((name) => name.startsWith(sought))),
  );
  const wishes = $derived(
    checklist.wishes
      .filter(({ tool }) => squeezed(tool.name).includes(sought))
      .sort((a, b) => byName(a.tool, b.tool)),
  );
  const found = $derived(wishes.filter(isHere));
  const others = $derived(wishes.filter((wish) => !isHere(wish)));
  const joining = $derived(found.filter(({ change }) => change === "connect"));
  const ticked = $derived(others.filter((wish) => wish.ticked).length);
  const summary = $derived(
    found.length === 0
      ? `${count(others.length, "tool")} that memhtml can connect`
      : `${count(others.length, "more tool was", "more tools were")} not found on this computer`,
  );

  function untickAll(): void {
    for (const { status } of [...joining]) checklist.tick(keyOf(status.target), false);
  }
</script>

{#snippet rows(wishes: Wish[])}
  <ul>
    {#each wishes as wish (keyOf(wish.status.target))}<ToolRow {wish} {place} {store} />{/each}
  </ul>
{/snippet}

<section class="card divided" aria-label="AI tools">
  {#if seeksChatGpt}
    {#if later.parts}<later.parts.ChatGpt />{/if}
    {@render rows([...found, ...others])}
  {:else if sought && wishes.length > 0}
    {@render rows([...found, ...others])}
  {:else if sought}
    <Empty icon="search" title="No tool has that name" text="You can still add it yourself." />
  {:else}
    {#if found.length > 0}
      <div class="row caption heading">
        <p class="grow">
          {count(found.length, "tool")} found
          {#if joining.length > FEW}
            · <button class="link" onclick={untickAll}>Untick all</button>
          {/if}
        </p>
        {#if found.some((wish) => wish.ticked)}<p>When a chat is given memories</p>{/if}
      </div>
      {@render rows(later.parts ? found : found.slice(0, IN_VIEW))}
    {:else}
      <Empty
        icon="tools"
        title="No AI tools were found on this computer"
        text="Install one and open it once, and it will appear here. You can also tick one below now, ready for when you do."
      />
    {/if}
    {#if others.length > 0 && later.parts}
      <details class="divided" bind:open={unfolded}>
        <summary class="padded caption">{summary}{ticked > 0 ? ` · ${ticked} ticked` : ""}</summary>
        {#if unfolded}{@render rows(others)}{/if}
      </details>
    {/if}
  {/if}
  {#if place.project === null && later.parts}<button
      class="row add"
      onclick={() => app.go("another")}
    >
      <Icon name="plus" size={18} /> Another tool…
    </button>{/if}
</section>

<style>
  section {
    overflow: hidden;
  }
  .heading {
    row-gap: 0;
    padding-block: 7px;
  }
  summary {
    gap: 18px;
    padding-block: 10px;
  }
  /* Each row draws its lines outside itself, so that they are right for one column or two. */
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(max(560px, 40%), 100%), 1fr));
    overflow: hidden;
  }
  ul > :global(li) {
    box-shadow:
      0 1px var(--line),
      1px 0 var(--line);
  }
</style>
