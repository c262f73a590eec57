<!-- Lists the stored memories that hold a credential. It draws nothing if there are none. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { asFailure, type Failure } from "../../api";
  import type { ExposedMemory } from "../../bindings";
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import { purgeApi } from "./api";
  import DeleteForGood from "./DeleteForGood.svelte";

  let { onchanged }: { onchanged?: () => unknown } = $props();
  let exposed = $state.raw<ExposedMemory[]>([]);
  let failure = $state.raw<Failure | null>(null);
  let deleting = $state.raw<ExposedMemory | null>(null);
  let isListing = $state(false);

  async function look(): Promise<void> {
    try {
      [exposed, failure] = [await purgeApi.exposed(), null];
    } catch (error) {
      [exposed, failure] = [[], asFailure(error)];
    }
  }

  function open({ path }: ExposedMemory): void {
    isListing = false;
    app.openMemory(path);
  }

  onMount(() => void look());
</script>

<svelte:window onfocus={look} />

{#if failure}
  <Notice tone="warn" title="The memories could not be checked for passwords and keys">
    <p>{app.shorten(failure.message)}</p>
    {#snippet actions()}<button onclick={look}>Try again</button>{/snippet}
  </Notice>
{:else if exposed.length > 0}
  <Notice
    tone="warn"
    title="{count(exposed.length, 'memory holds', 'memories hold')} a password or a key"
  >
    <p>It is hidden from what chats are given, but a tool that opens the memory can read it.</p>
    {#snippet actions()}
      <button aria-label="Review… passwords and keys" onclick={() => (isListing = true)}>
        Review…
      </button>
    {/snippet}
  </Notice>
  {#if isListing}
    <Dialog title="Memories with a password or a key" close={() => (isListing = false)}>
      <p>Editing or forgetting one leaves the secret in its history.</p>
      <ul>
        {#each exposed as memory (memory.path)}
          <li>
            <p>{memory.title} <span>({memory.kinds.join(", ")})</span></p>
            <button type="button" aria-label="Open {memory.title}" onclick={() => open(memory)}>
              Open
            </button>
            <button
              type="button"
              class="danger"
              aria-label="Delete for good… {memory.title}"
              onclick={() => ([deleting, isListing] = [memory, false])}
            >
              Delete for good…
            </button>
          </li>
        {/each}
      </ul>
    </Dialog>
  {/if}
{/if}
{#if deleting}
  <DeleteForGood
    target={{ paths: [deleting.path] }}
    title={deleting.title}
    ondeleted={() => Promise.all([look(), app.refresh(), onchanged?.()])}
    onclose={() => (deleting = null)}
  />
{/if}

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding-block: 4px;
  }
  li p {
    flex: 1 1 180px;
    min-width: 0;
    overflow-wrap: anywhere;
    font-weight: 600;
  }
  span {
    font-weight: 400;
  }
</style>
