<script lang="ts">
  import About from "./About.svelte";
  import { age } from "./names";
  import { excerpt, marked, type Row } from "./search";
  import { view } from "./view.svelte";

  interface Props {
    row: Row;
    at: number;
    height: number;
    onkeydown: (event: KeyboardEvent) => unknown;
  }
  let { row, at, height, onkeydown }: Props = $props();
  const isCurrent = $derived(at === view.cursor);
  const tabindex = $derived(isCurrent ? 0 : -1);

  function open(event: MouseEvent): void {
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    if (adds) return view.tick(at, event.shiftKey || !view.isTicked(row), event.shiftKey);
    view.point(row);
    view.open("read");
  }
</script>

{#snippet withMarks(text: string)}
  {#each marked(text, view.terms) as piece, place (place)}
    {#if place % 2}<mark>{piece}</mark>{:else}{piece}{/if}
  {/each}
{/snippet}

<li
  class={{ current: isCurrent && view.pane === "read", ticked: view.isTicked(row) }}
  style:top="{at * height}px"
  style:height="{height}px"
  aria-posinset={at + 1}
  aria-setsize={view.rows.length}
>
  <input
    type="checkbox"
    aria-label="Select {row.title}"
    checked={view.isTicked(row)}
    {tabindex}
    {onkeydown}
    onclick={(event) => view.tick(at, event.currentTarget.checked, event.shiftKey)}
  />
  <button
    aria-current={isCurrent}
    data-cursor={isCurrent ? "" : undefined}
    {tabindex}
    {onkeydown}
    onclick={open}
  >
    <span class="line">
      <span class="title one-line">{@render withMarks(row.title.slice(0, 200))}</span>
      <span class="age">{age(row.updatedAt, Date.now())}</span>
    </span>
    <About {row}>{@render withMarks(excerpt(row.text, view.terms))}</About>
  </button>
</li>

<style>
  li {
    position: absolute;
    inset-inline: 0;
    contain: strict;
  }
  li::after {
    content: "";
    position: absolute;
    inset: auto 0 0 42px;
    border-top: 1px solid var(--line);
  }
  .ticked {
    background: var(--sunken);
  }
  @media (min-width: 900px) {
    .current {
      background: var(--info-wash);
      box-shadow: inset 3px 0 var(--accent);
    }
  }
  input {
    position: absolute;
    top: 17px;
    left: 12px;
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: 1px;
    width: 100%;
    height: 100%;
    padding: 0 14px 0 42px;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    background-color: transparent;
    box-shadow: none;
    line-height: 19px;
    text-align: left;
  }
  .line {
    display: flex;
    gap: 8px;
  }

  .title {
    flex: 1;
    font-weight: 600;
  }

  .age {
    flex: none;
    color: var(--muted);
    font-size: 12px;
  }
  mark {
    border-radius: 2px;
    background: var(--warn-wash);
    box-shadow: 0 1px var(--warn);
    color: var(--text);
  }
</style>
