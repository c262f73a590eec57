<!-- What stays on the computer once no tool is connected, and a way to remove it. -->
<script lang="ts">
  import { api, asFailure } from "../api";
  import type { Kept, Leftover } from "../bindings";
  import { app } from "../state/app.svelte";
  import Dialog from "./Dialog.svelte";

  let { removed = $bindable(false) }: { removed?: boolean } = $props();
  let leftovers = $state.raw<Leftover[]>([]);
  let kept = $state.raw<Kept[]>([]);
  let asking = $state(false);

  async function look(): Promise<void> {
    try {
      leftovers = await api.listLeftovers();
      kept = await api.listKept();
    } catch (error) {
      app.failure = asFailure(error);
    }
  }

  async function remove(): Promise<void> {
    try {
      await api.removeLeftovers();
      removed = true;
    } finally {
      await look();
    }
  }

  $effect(() => void look());
</script>

{#if leftovers.length > 0}
  <section class="card divided" aria-label="What stays on this computer">
    <div class="row">
      <div class="grow">
        <h2>What stays on this computer</h2>
        <p class="caption">Besides your memories and memhtml’s own settings.</p>
      </div>
      <button class="danger" onclick={() => (asking = true)}>Remove these…</button>
    </div>
    {#each leftovers as { kind, description, paths } (kind)}
      <div class="padded">
        <p>{description}</p>
        <p class="caption">{paths.map((path) => app.shorten(path)).join(", ")}</p>
      </div>
    {/each}
  </section>
{:else if removed}
  <p role="status">Removed. Your memories and memhtml’s own settings are still here.</p>
{/if}

{#if kept.length > 0}
  <section class="card divided" aria-label="What memhtml never removes">
    <div class="padded"><h2>What memhtml never removes</h2></div>
    {#each kept as { description, places } (description)}
      <div class="padded">
        <p>{description}</p>
        <p class="caption">{places.map((place) => app.shorten(place)).join(", ")}</p>
      </div>
    {/each}
  </section>
{/if}

{#if asking}
  <Dialog
    title="Remove what stays?"
    confirm="Remove"
    isFinal
    submit={remove}
    close={() => (asking = false)}
  >
    <p>This can’t be undone, and the last change can’t be either. Your memories are not touched.</p>
  </Dialog>
{/if}
