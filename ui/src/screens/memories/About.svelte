<!-- One line: where a memory applies, what is special about it, and then `children`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { drafts } from "./drafts.svelte";
  import { appliesOf, hasExpired, taskState } from "./names";
  import type { Row } from "./search";
  import { shelf } from "./shelf.svelte";

  let { row, children }: { row: Row; children: Snippet } = $props();
  const applies = $derived(appliesOf(row));
  const isTask = $derived(row.kind === "task");
  const place = $derived(isTask && !row.workspace ? "No project" : shelf.placeName(applies));
  const warning = $derived(
    (drafts.of(row.path) && "Unsaved edit") ||
      (hasExpired(row, Date.now()) && "Ended") ||
      (shelf.crowdedOut.has(row.path) && "Does not fit"),
  );
</script>

<span class="about">
  <span class={["place", typeof applies === "string" ? applies : "project"]}>{place}</span>
  <span class="rest">
    {#if warning}<span class="warning">{warning}</span> ·{/if}
    {#if row.steering === "pinned"}Pinned ·{/if}
    {#if isTask}{taskState(row)}{:else}{@render children()}{/if}
  </span>
</span>

<style>
  .about {
    display: flex;
    gap: 6px;
    color: var(--muted);
    font-size: 12px;
    line-height: 18px;
    white-space: nowrap;
  }
  .place,
  .rest {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .place {
    flex: none;
    max-width: 40%;
    padding-inline: 6px;
    border-radius: 5px;
    background: var(--hover);
  }
  .project {
    color: var(--text);
  }
  .every-chat {
    background: var(--good-wash);
    color: var(--good);
  }
  .rest {
    flex: 1;
  }
  .warning {
    color: var(--warn);
  }
</style>
