<script lang="ts">
  import type { ToolReview } from "../../bindings";
  import { keyOf } from "../../logic/targets";
  import Notice from "../../parts/Notice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import ToolCard from "../../parts/ToolCard.svelte";
  import { app } from "../../state/app.svelte";
  import { flow } from "../../state/flow.svelte";
  import FileChange from "./FileChange.svelte";
  import Obstacle from "./Obstacle.svelte";
  import Sentences from "./Sentences.svelte";

  const ACTIONS = {
    connect: "Will be connected",
    update: "Will be updated",
    disconnect: "Will be disconnected",
    nothing: "Nothing to change",
  };

  let { tool }: { tool: ToolReview } = $props();
  const blocked = $derived(tool.obstacles.length > 0);
  const answers = $derived(flow.answers[keyOf(tool.target)] ?? []);
  const remarks = $derived([tool.obstacles, answers, tool.sentences, tool.warnings, tool.notes]);
</script>

<ToolCard name={tool.name} place={app.placeName(tool.target)}>
  {#snippet corner()}
    {#if blocked}
      <StateLabel label="Needs you" tone="warn" />
      {#if flow.requestFor(tool.target)}
        <button onclick={() => flow.skip(tool, true)}>Skip this tool</button>
      {/if}
    {:else}
      <span class="caption">{ACTIONS[tool.action]}</span>
    {/if}
  {/snippet}

  {#if remarks.some((list) => list.length > 0)}
    <div class="padded stack">
      {#each tool.obstacles as problem, index (index)}
        <Obstacle {problem} target={tool.target} {answers} />
      {/each}
      {#each answers as way, index (index)}
        <Notice tone="good">
          <p>
            {way.chosen}{way.path ? `: ${app.shorten(way.path)}` : ""}.
            <button
              class="link"
              onclick={() =>
                flow.answer(
                  tool.target,
                  answers.filter((other) => other !== way),
                )}
            >
              Choose again
            </button>
          </p>
        </Notice>
      {/each}
      {#if !blocked}
        {#if tool.sentences.length > 0}<Sentences sentences={tool.sentences} />{/if}
        {#each tool.warnings as warning, index (index)}
          <Notice tone="warn"><p>{app.shorten(warning)}</p></Notice>
        {/each}
        {#each tool.notes as note, index (index)}<p class="caption">{app.shorten(note)}</p>{/each}
      {/if}
    </div>
  {/if}
  {#if !blocked}
    {#each tool.files as file (file.path)}<FileChange {file} />{/each}
  {/if}
</ToolCard>
