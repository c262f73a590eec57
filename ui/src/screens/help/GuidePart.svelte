<script module lang="ts">
  const PICTURES = import.meta.glob<string>("../../../../docs/images/*.png", {
    eager: true,
    import: "default",
  });
</script>

<script lang="ts">
  import Inline from "../memories/Inline.svelte";
  import type { Part } from "./guide";

  let { part }: { part: Part } = $props();
</script>

{#snippet items(all: string[])}{#each all as text, at (at)}<li>
      <Inline {text} />
    </li>{/each}{/snippet}

{#if part.kind === "heading"}
  <h3>{part.text}</h3>
{:else if part.kind === "picture"}
  <img
    class="card"
    src={PICTURES[`../../../../docs/${part.file}`]}
    alt={part.text}
    loading="lazy"
  />
{:else if part.kind === "list"}
  {#if part.isNumbered}<ol class="list">{@render items(part.items)}</ol>{:else}<ul class="list">
      {@render items(part.items)}
    </ul>{/if}
{:else if part.kind === "code"}
  <pre class="printout">{part.text}</pre>
{:else}
  <p><Inline text={part.text} /></p>
{/if}

<style>
  img {
    width: 100%;
    max-width: 640px;
  }

  .list {
    padding-left: 22px;
    list-style: revert;
  }

  li + li {
    margin-top: 4px;
  }
</style>
