<!-- A memory to compare with another, and what can be done with it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { ago } from "../../logic/words";
  import About from "./About.svelte";
  import type { Row } from "./search";

  let { row, children }: { row: Row; children: Snippet } = $props();
</script>

<div class="card padded stack">
  <div>
    <strong>{row.title}</strong>
    {#if row.text}<p>{row.text.slice(0, 400)}{row.text.length > 400 ? "…" : ""}</p>{/if}
  </div>
  <About {row}>Changed {ago(row.updatedAt, Date.now())}</About>
  <div class="buttons">{@render children()}</div>
</div>

<style>
  .card {
    font-size: var(--small);
  }
</style>
