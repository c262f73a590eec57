<!-- A button that unfolds rarer actions, or filters. Choosing an action folds it again. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  const GAP = 4;

  interface Props {
    /** Without it the button shows three dots, and only `name` says what it is for. */
    label?: string;
    name?: string;
    /** Something in it is in force. */
    isSet?: boolean;
    children: Snippet;
  }
  let { label, name, isSet = false, children }: Props = $props();
  let isOpen = $state(false);
  let button: HTMLElement;
  let panel = $state<HTMLElement>();

  /** It is fixed to the window, so that no card or scrolling list cuts it off. */
  function place(): void {
    if (!panel) return;
    const { top, right, bottom } = button.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = panel;
    const y = bottom + height + 2 * GAP <= innerHeight ? bottom + GAP : top - GAP - height;
    panel.style.top = `${Math.max(GAP, y)}px`;
    panel.style.left = `${Math.max(GAP, right - width)}px`;
  }
  $effect(place);

  function close(): void {
    isOpen = false;
    button.focus({ preventScroll: true });
  }

  const isInside = ({ target }: Event) =>
    target instanceof Node && (button.contains(target) || panel?.contains(target));

  function leave(event: Event): void {
    if (isOpen && !isInside(event)) isOpen = false;
  }

  function onclick({ target }: MouseEvent): void {
    if (target instanceof Element && panel?.contains(target.closest("button"))) close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!panel) return;
    if (event.key === "Escape") {
      event.stopPropagation();
      return close();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const items = [...panel.querySelectorAll<HTMLElement>(":is(button, select):enabled")];
    const at = items.findIndex((item) => item === event.target);
    items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
  }
</script>

<svelte:window
  {onclick}
  onkeydowncapture={onkeydown}
  onpointerdown={leave}
  onfocusin={leave}
  onresize={place}
  onscrollcapture={place}
/>

<button
  type="button"
  class={{ dots: !label, set: isSet }}
  aria-label={name}
  title={label ? undefined : name}
  aria-expanded={isOpen}
  bind:this={button}
  onclick={() => (isOpen = !isOpen)}
>
  {label}
  <Icon name={label ? "down" : "more"} size={label ? 13 : 18} />
</button>
{#if isOpen}
  <div class="card menu" role="group" aria-label={name ?? label} bind:this={panel}>
    {@render children()}
  </div>
{/if}

<style>
  .dots {
    padding-inline: 6px;
  }

  .set {
    border-color: var(--info);
    background-color: var(--info-wash);
    color: var(--info);
  }

  .menu {
    position: fixed;
    z-index: 1;
    display: flex;
    flex-direction: column;
    width: max-content;
    min-width: 200px;
    max-width: min(340px, 100vw - 8px);
    max-height: calc(100vh - 8px);
    padding: 5px;
    overflow-y: auto;
    border-color: var(--field-edge);
    box-shadow: 0 3px 0 2px rgb(0 0 0 / 8%);
  }

  .menu > :global(button) {
    flex-direction: column;
    align-items: start;
    gap: 0;
    padding: 5px 10px;
    border: 0;
    outline-offset: -2px;
    background-color: transparent;
    box-shadow: none;
    font-size: inherit;
    text-align: left;
  }
</style>
