<!-- A tool, and the last sign of life from it. -->
<script lang="ts">
  import type { Seen } from "../bindings";
  import { ago } from "../logic/words";
  import Monogram from "./Monogram.svelte";
  import StateLabel from "./StateLabel.svelte";

  interface Props {
    name: string;
    place?: string;
    seen: Seen<unknown> | undefined;
    isUnwell?: boolean;
    now: number;
  }
  let { name, place = "", seen, isUnwell = false, now }: Props = $props();

  const lastUse = $derived.by(() => {
    if (!seen) return "Waiting for a first chat";
    return seen.usedAt ? `Used memory ${ago(seen.usedAt, now)}` : `Last seen ${ago(seen.at, now)}`;
  });
</script>

<div class="row">
  <Monogram {name} />
  <div class="grow">
    <p class="one-line">{name} <span class="caption">{place}</span></p>
    <p class="caption">{lastUse}</p>
  </div>
  {#if isUnwell}
    <StateLabel label="Needs you" tone="warn" />
  {:else if seen}
    <StateLabel label="Seen working" tone="good" />
  {/if}
</div>

<style>
  .row {
    column-gap: 10px;
    padding: 9px 14px;
  }
  .grow {
    flex-basis: 100px;
  }
</style>
