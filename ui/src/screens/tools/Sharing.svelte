<!-- Who a project's own set-up is for. -->
<script lang="ts">
  import type { PlaceOverview } from "../../bindings";

  import { isShared } from "../../logic/wishes";

  import { checklist } from "../../state/checklist.svelte";

  const AUDIENCES = [
    {
      shared: false,
      label: "Only me",
      text: "For this computer. New files are kept from your team.",
    },
    {
      shared: true,
      label: "Share with my team",
      text: "The set-up only, never your memories.",
    },
  ];

  let { place }: { place: PlaceOverview } = $props();
</script>

{#if checklist.wishes.some(({ ticked }) => ticked)}<div
    class="card row audiences"
    role="radiogroup"
    aria-label="Who this is for"
  >
    {#each AUDIENCES as { shared, label, text } (shared)}
      <label class="grow">
        <input
          type="radio"
          name="audience"
          checked={shared === isShared(place, checklist.pending)}
          onchange={() => checklist.edit({ shared })}
        />
        <span>{label}<br /><span class="caption">{text}</span></span>
      </label>
    {/each}
  </div>{/if}

<style>
  .audiences {
    align-items: start;
  }
  label {
    display: flex;
    flex-basis: 200px;
    gap: 12px;
  }
  input {
    margin-top: 1px;
  }
</style>
