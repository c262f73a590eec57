<!-- What follows the list of tools, outside a project. -->
<script lang="ts">
  import type { Overview } from "../../bindings";
  import { isConnected } from "../../logic/targets";
  import { count } from "../../logic/words";
  import MemoryFolder from "../../parts/MemoryFolder.svelte";
  import { chooseStore } from "../../state/actions";
  import FirstRun from "../sync/FirstRun.svelte";
  import Options from "./Options.svelte";

  let { overview, isFirstRun }: { overview: Overview; isFirstRun: boolean } = $props();
  const ownSetUps = $derived(
    overview.projects.filter(({ statuses }) => statuses.some(isConnected)),
  );
</script>

{#if isFirstRun}
  <div class="card divided">
    <MemoryFolder {overview}>
      <button onclick={chooseStore}>Use another folder…</button>
    </MemoryFolder>
    <FirstRun />
  </div>
{/if}
<Options tools={overview.tools} />
{#if ownSetUps.length > 0}
  <p class="caption">
    {count(ownSetUps.length, "project has", "projects have")} a separate set-up, which you can see under
    Projects.
  </p>
{/if}
