<!-- The manual's guide, by topic. This file and the guide load only when Help opens. -->
<script lang="ts">
  import guide from "../../../../docs/using-the-app.md?raw";
  import Empty from "../../parts/Empty.svelte";
  import Page from "../../parts/Page.svelte";
  import { type Topic, topicsOf } from "./guide";
  import GuidePart from "./GuidePart.svelte";

  const [opening, ...topics] = topicsOf(guide);

  let query = $state("");

  const terms = $derived(query.toLowerCase().split(/\s+/).filter(Boolean));
  const shown = $derived(topics.filter(matches));

  const introduction = $derived(terms.length === 0 && opening ? opening.parts : []);

  function matches({ title, parts }: Topic): boolean {
    const words = [title, ...parts.flatMap((part) => Object.values(part).slice(1))].join(" ");
    return terms.every((term) => words.toLowerCase().includes(term));
  }
</script>

<Page title="Help">
  {#snippet corner()}
    <input
      type="search"
      aria-label="Search the guide"
      placeholder="Search the guide"
      bind:value={query}
    />
  {/snippet}

  <div class="guide">
    {#each introduction as part, at (at)}
      <GuidePart {part} />
    {/each}
    <div class="card divided">
      {#each shown as { title, parts } (title)}
        <details open={terms.length > 0 && shown.length <= 3}>
          <summary class="padded"><h2>{title}</h2></summary>
          <div class="guide topic">
            {#each parts as part, at (at)}<GuidePart {part} />{/each}
          </div>
        </details>
      {:else}
        <Empty
          icon="search"
          title="The guide has no such words"
          text="Try other words, or fewer."
        />
      {/each}
    </div>
  </div>
</Page>

<style>
  input[type="search"] {
    width: 190px;
  }

  .guide {
    display: flex;
    flex-direction: column;
    gap: 12px;
    line-height: 1.55;
  }

  .topic {
    max-width: 820px;
    padding: 0 20px 18px 37px;
  }

  summary {
    padding-block: 9px;
  }

  @media (max-width: 600px) {
    .topic {
      padding-inline: 12px;
    }
  }
</style>
