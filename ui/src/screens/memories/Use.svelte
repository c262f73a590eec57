<!-- The rows of the reading pane that say when a memory is given, and how it has been used. -->
<script lang="ts">
  import type { Steering } from "../../bindings";
  import { ago, count } from "../../logic/words";
  import { giveAgain, steer } from "./actions.svelte";
  import { GIVEN, hasExpired } from "./names";
  import type { Row } from "./search";
  import { shelf } from "./shelf.svelte";

  let { row }: { row: Row } = $props();
  const use = $derived(shelf.uses[row.path]);
  const choices = $derived(
    (Object.keys(GIVEN) as Steering[]).filter((one) => one !== "pinned" || row.kind !== "task"),
  );
</script>

{#if !row.archived}
  <dt>Given</dt>
  <dd>
    <select
      aria-label="Given"
      value={row.steering}
      onchange={({ currentTarget }) => steer(row, currentTarget.value as Steering)}
    >
      {#each choices as one (one)}<option value={one}>{GIVEN[one]}</option>{/each}
    </select>
    {#if row.validUntil}
      <span class="muted">
        {hasExpired(row, Date.now()) ? "No chat is given it: it ended on" : "Until"}
        {new Date(row.validUntil).toLocaleDateString(undefined, {
          dateStyle: "medium",
          timeZone: "UTC",
        })}.
      </span>
    {/if}
  </dd>
{/if}
<dt>Used</dt>
<dd>
  {use?.lastAt
    ? `${use.times === 1 ? "Once," : `${count(use.times, "time")}, last`} ${ago(use.lastAt, Date.now())}`
    : "No use is known on this computer"}
  {#if use?.isHeldBack}
    <span class="muted">Kept from chats where it was not relevant.</span>
    <button class="link" onclick={() => giveAgain(row)}>Give it again</button>
  {/if}
</dd>
