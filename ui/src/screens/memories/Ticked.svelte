<!-- What can be done to all the ticked rows. -->
<script lang="ts">
  import { count } from "../../logic/words";
  import StateLabel from "../../parts/StateLabel.svelte";
  import DeleteForGood from "../purge/DeleteForGood.svelte";
  import { finish, forget, move, restore, work } from "./actions.svelte";
  import { drafts } from "./drafts.svelte";
  import PlaceSelect from "./PlaceSelect.svelte";
  import { shelf } from "./shelf.svelte";
  import { view } from "./view.svelte";

  const rows = $derived(view.ticked);
  const isAll = $derived(rows.length === view.rows.length);
  const areTasks = $derived(rows.every((row) => row.kind === "task"));
  let deleting = $state.raw<string[] | null>(null);

  async function deleted(): Promise<void> {
    view.tickAll(false);
    view.close();
    await Promise.all([drafts.load(), shelf.refresh()]);
  }
</script>

<strong class="grow" role="status">{count(rows.length, "selected", "selected")}</strong>
{#if !isAll}<button class="plain" onclick={() => view.tickAll(true)}>Select all</button>{/if}
{#if work.isUnderWay}
  <StateLabel label="Working…" tone="busy" />
{:else}
  {#if view.tab === "archive"}
    <button onclick={() => restore(rows)}>Restore selected</button>
    <button class="danger" onclick={() => (deleting = rows.map((row) => row.path))}>
      Delete selected for good…
    </button>
  {:else}
    {#if areTasks}<button onclick={() => finish(rows)}>Finish selected</button>{/if}
    <PlaceSelect
      acts
      label="Move to…"
      value={null}
      forTask={areTasks}
      choose={(to) => move(rows, to)}
    />
    <button class="danger" onclick={() => forget(rows)}>Forget selected</button>
  {/if}
  <button class="plain" onclick={() => view.tickAll(false)}>Cancel</button>
{/if}

{#if deleting}
  <DeleteForGood
    target={{ paths: deleting }}
    title={count(deleting.length, "memory", "memories")}
    ondeleted={deleted}
    onclose={() => (deleting = null)}
  />
{/if}

<style>
  strong {
    flex-basis: 80px;
    font-size: var(--small);
  }
</style>
