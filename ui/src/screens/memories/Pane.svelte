<!-- Beside the list, or in its place in a narrow window. -->
<script lang="ts">
  import { tick } from "svelte";
  import Icon from "../../parts/Icon.svelte";
  import Editor from "./Editor.svelte";
  import Reader from "./Reader.svelte";
  import TryPrompt from "./TryPrompt.svelte";
  import { view } from "./view.svelte";

  let pane: HTMLElement;
  const path = $derived(view.current?.path);
  const editing = $derived(typeof view.pane === "object" ? view.pane.edit : null);

  $effect(() => {
    void [path, view.pane];
    if (view.pane === "read") pane.scrollTop = 0;
  });

  // Where the pane takes the list's place, the keyboard goes with it.
  $effect(() => {
    if (view.isPaneOpen && view.pane === "read" && !cursor()?.offsetParent) pane.focus();
  });

  const cursor = () => document.querySelector<HTMLElement>("[data-cursor]");

  async function leave(): Promise<void> {
    view.close();
    await tick();
    cursor()?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, isComposing, target } = event;
    const isHere = target instanceof Element && pane.contains(target) && !target.closest("dialog");
    if (key === "Escape" && !isComposing && isHere) void leave();
  }
</script>

<svelte:window {onkeydown} />

<section aria-label="Reading pane" tabindex="-1" bind:this={pane}>
  <button class="plain back" onclick={leave}><Icon name="back" /> Back to the list</button>
  {#if editing !== null}
    {#key editing}<Editor path={editing} {leave} />{/key}
  {:else if view.pane === "try"}
    <TryPrompt />
  {:else if view.ticked.length > 0 && view.current}
    <!-- The buttons under the list act on the selection, so none here acts on one memory. -->
    <h2>{view.current.title}</h2>
    <p>{view.current.text}</p>
  {:else if view.current}
    <Reader row={view.current} />
  {/if}
</section>

<style>
  section {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
    gap: 14px;
    padding: var(--pane-padding) 22px;
    --pane-padding: 18px;
    overflow-y: auto;
  }
  section > :global(*) {
    max-width: 720px;
  }
  section :global(h2) {
    font-size: 17px;
    line-height: 1.3;
  }
  .back {
    align-self: start;
    margin: -10px 0 -8px -14px;
    padding-inline: 8px;
  }

  @media (min-width: 900px) {
    .back {
      display: none;
    }
  }

  @media (min-width: 1200px) {
    section {
      padding-inline: 36px;
      --pane-padding: 24px;
    }
    section :global(h2) {
      font-size: 22px;
    }
  }

  @media (max-width: 600px) {
    section {
      padding-inline: 14px;
    }
  }
</style>
