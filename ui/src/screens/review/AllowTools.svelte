<script lang="ts">
  import { listed } from "../../logic/words";
  import { app } from "../../state/app.svelte";
  import { flow } from "../../state/flow.svelte";

  const id = $props.id();
  const requests = $derived(flow.allowable);
  const names = $derived(
    (app.overview?.tools ?? [])
      .filter((tool) => requests.some(({ target }) => target.host === tool.id))
      .map(({ name }) => name),
  );
</script>

{#if names.length > 0}
  <div class="row offer">
    <input
      {id}
      type="checkbox"
      aria-describedby="{id}-text"
      checked={requests.every(({ choices }) => choices?.allowTools)}
      onchange={(event) => flow.allowTools(event.currentTarget.checked)}
    />
    <div class="grow">
      <label for={id}><strong>Search and save without asking each time</strong></label>
      <p id="{id}-text">
        For {listed(names)}. Correcting or forgetting a memory still needs your yes.
      </p>
    </div>
  </div>
{/if}
