<script lang="ts">
  import type { Progress } from "../../bindings";
  import { importer } from "./importer.svelte";
  import { doing } from "./words";

  let { progress }: { progress: Progress } = $props();
  const isSaving = $derived(progress.stage === "saving");
  const share = $derived(progress.total > 0 && !isSaving ? progress.done / progress.total : null);
</script>

<div class="card row" aria-busy="true">
  <div class="grow stack">
    <p>{doing(progress)}</p>
    <div
      class="track"
      role="progressbar"
      aria-label="Import"
      aria-valuenow={share === null ? undefined : Math.round(share * 100)}
    >
      <div class={{ unknown: share === null }} style:width="{(share ?? 0.3) * 100}%"></div>
    </div>
  </div>
  <button disabled={isSaving} onclick={() => importer.task.cancel()}>Cancel</button>
</div>

<style>
  p {
    font-variant-numeric: tabular-nums;
  }
  .track {
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  .track div {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .unknown {
      animation: slide 1.2s ease-in-out infinite alternate;
    }
  }
  @keyframes slide {
    to {
      translate: 233%;
    }
  }
</style>
