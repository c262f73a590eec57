<!-- A release's notes can fill pages, so they open in a dialog. -->
<script lang="ts">
  import type { NewVersion } from "../../bindings";
  import Dialog from "../../parts/Dialog.svelte";

  let { release }: { release: NewVersion } = $props();
  let isOpen = $state(false);
  const notes = $derived(release.notes.trim());
</script>

{#if notes}
  <p><button class="link" onclick={() => (isOpen = true)}>What is new</button></p>
{/if}
{#if isOpen}
  <Dialog title="New in memhtml {release.version}" close={() => (isOpen = false)}>
    <!-- It scrolls, so the keyboard must reach it. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <p class="notes" tabindex="0">{notes}</p>
  </Dialog>
{/if}

<style>
  .notes {
    max-height: 55vh;
    overflow-y: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
