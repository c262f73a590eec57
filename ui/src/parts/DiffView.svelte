<script lang="ts">
  import type { Diff } from "../bindings";
  import { rowsOf } from "../logic/diff";
  import { count } from "../logic/words";

  /** Rows are drawn in batches, so that a huge change never holds up the window. */
  const BATCH = 400;
  const SIGNS = { added: "+", removed: "−", context: "" };

  let { diff }: { diff: Diff } = $props();
  let limit = $state(BATCH);
  const rows = $derived(rowsOf(diff));
  const digits = $derived(
    String(diff.hunks.at(-1)?.lines.reduce((n, l) => l.newNumber ?? l.oldNumber ?? n, 0)).length,
  );
</script>

<div class="diff" style:--digits={Math.max(digits, 2)}>
  {#each rows.slice(0, limit) as row, index (index)}
    {#if typeof row === "number"}
      <div class="fold">{count(row, "unchanged line")}</div>
    {:else}
      <div class="line {row.change}">
        <span class="number">{row.newNumber ?? row.oldNumber}</span>
        <span class="sign">{SIGNS[row.change]}</span>
        <code>{row.text}</code>
      </div>
    {/if}
  {/each}
  {#if rows.length > limit}
    <div class="fold">
      <button class="link" onclick={() => (limit += BATCH)}>
        Show more ({count(rows.length - limit, "line")} left)
      </button>
    </div>
  {/if}
</div>

<style>
  .line {
    display: flex;
    font: 12px/1.55 var(--mono);
  }
  .number,
  .sign {
    flex: none;
    color: var(--muted);
    -webkit-user-select: none;
    user-select: none;
  }
  .number {
    width: calc(var(--digits) * 1ch + 14px);
    text-align: right;
    white-space: nowrap;
  }
  .sign {
    width: 26px;
    text-align: center;
  }
  code {
    flex: 1;
    min-width: 0;
    padding-right: 10px;
    white-space: pre-wrap;
    tab-size: 4;
  }
  .added {
    background: var(--good-wash);
  }
  .added .sign {
    color: var(--good);
  }
  .removed {
    background: var(--bad-wash);
  }
  .removed .sign {
    color: var(--bad);
  }
  .fold {
    padding: 3px 10px;
    background: var(--sunken);
    color: var(--muted);
    font-size: 12px;
    text-align: center;
  }
</style>
