<!-- Where the memories are kept. `children` are its buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Overview } from "../bindings";
  import { app } from "../state/app.svelte";

  let { overview, children }: { overview: Overview; children: Snippet } = $props();
</script>

<div class="row">
  <div class="grow">
    <p>Memory folder</p>
    <p class="caption">
      {app.shorten(overview.store)}
      {#if !overview.storeExists}· {app.isStoreLost ? "not found" : "will be created"}{/if}
    </p>
  </div>
  <div class="buttons">{@render children()}</div>
</div>
