<script lang="ts">
  import type { ToolReview } from "../../bindings";
  import { changesOf } from "../../logic/changes";
  import { keyOf } from "../../logic/targets";
  import Icon from "../../parts/Icon.svelte";
  import Notice from "../../parts/Notice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import ToolCard from "../../parts/ToolCard.svelte";
  import { app } from "../../state/app.svelte";
  import { flow } from "../../state/flow.svelte";
  import ChangeRow from "./ChangeRow.svelte";
  import Obstacle from "./Obstacle.svelte";

  const ACTIONS = {
    connect: "Will be connected",
    update: "Will be updated",
    disconnect: "Will be disconnected",
    nothing: "Nothing to change",
  };

  let { tool, showsAll }: { tool: ToolReview; showsAll: boolean } = $props();
  const blocked = $derived(tool.obstacles.length > 0);
  const answers = $derived(flow.answers[keyOf(tool.target)] ?? []);
  const warnings = $derived(blocked ? [] : tool.warnings);
  const remarks = $derived([tool.obstacles, answers, warnings]);
  const isUntried = $derived(
    tool.action === "connect" &&
      !app.overview?.tools.find(({ id }) => id === tool.target.host)?.isTested,
  );
  const notes = $derived([
    ...tool.notes,
    ...(isUntried
      ? [`This follows ${tool.name}’s own instructions, but has not been tried in it.`]
      : []),
  ]);
  const changes = $derived(changesOf(tool));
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
      {#each warnings as warning, index (index)}
        <Notice tone="warn"><p>{app.shorten(warning)}</p></Notice>
      {/each}
    </div>
  {/if}
  {#if !blocked && changes.length + notes.length > 0}
    <div class="changes">
      {#each changes as change, index (index)}<ChangeRow {change} {showsAll} />{/each}
      {#each notes as note, index (index)}
        <p class="note"><Icon name="info" /> <span class="grow">{app.shorten(note)}</span></p>
      {/each}
    </div>
  {/if}
</ToolCard>

<style>
  .changes {
    padding-block: 5px;
  }
  .note {
    display: flex;
    gap: 20px;
    padding: 5px 16px 5px 24px;
    font-size: var(--small);
  }
  .note > :global(svg) {
    margin-top: 1px;
  }
</style>
