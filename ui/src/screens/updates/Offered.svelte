<!-- The words about a newer version: what installing it does, how far that is, or why it failed. -->
<script lang="ts">
  import type { NewVersion } from "../../bindings";
  import { updates } from "./updates.svelte";
  import WhatIsNew from "./WhatIsNew.svelte";

  let { offer }: { offer: NewVersion } = $props();
  const progress = $derived(updates.task.progress);
</script>

{#if progress?.stage === "saving"}
  <p role="status">Installing. Your computer may ask for a password.</p>
{:else if progress}
  <p role="status">Downloading the update…</p>
  <progress aria-label="Download" value={progress.done} max={progress.total || undefined}
  ></progress>
{:else}
  {#if updates.failure}
    <p role="alert">{updates.failure.message} {updates.failure.hint}</p>
  {:else}
    <p>memhtml will restart, and then bring its part of your tools’ settings up to date.</p>
  {/if}
  <WhatIsNew release={offer} />
{/if}
