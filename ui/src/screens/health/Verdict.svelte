<script lang="ts">
  import { verdictOf } from "../../logic/checks";
  import StateLabel from "../../parts/StateLabel.svelte";
  import type { Checkup } from "../../state/health.svelte";

  let { checkup }: { checkup: Checkup } = $props();
</script>

{#if checkup.running}
  <StateLabel label="Checking…" tone="busy" />
{:else}
  <StateLabel {...verdictOf(checkup.checks)} />
{/if}
