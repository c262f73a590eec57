<script lang="ts">
  import type { GivenMemory } from "../../bindings";
  import { app } from "../../state/app.svelte";
  import { api } from "../memories/api";
  import { report } from "../memories/shelf.svelte";

  interface Props {
    memories: GivenMemory[];
    more?: number;
    /** When they were given. With it, each can be marked as not relevant. */
    at?: string;
  }
  let { memories, more = 0, at }: Props = $props();

  async function notRelevant(path: string, at: string): Promise<void> {
    await api.change({ do: "not-relevant", path, at }, false);
    const run = () => void api.change({ do: "give-again", path }, false).catch(report);
    app.tell("It will not be given to chats like that one.", { label: "Undo", run });
  }
</script>

<div class={["buttons", { listed: at }]}>
  {#each memories as { path, title }, index (index)}
    <span class="memory">
      <button class="title" {title} onclick={() => app.openMemory(path)}>
        <span class="one-line">{title}</span>
      </button>
      {#if at}
        <button
          class="link"
          aria-label="Not relevant: {title}"
          onclick={() => notRelevant(path, at).catch(report)}
        >
          Not relevant
        </button>
      {/if}
    </span>
  {/each}
  {#if more > 0}<span class="caption">and {more} more</span>{/if}
</div>

<style>
  .buttons {
    gap: 5px 6px;
  }
  .listed {
    flex-direction: column;
    align-items: start;
  }
  .memory {
    display: flex;
    align-items: center;
    gap: 10px;
    max-width: 100%;
  }
  .link {
    flex: none;
  }
  .title {
    max-width: min(300px, 100%);
    min-height: 24px;
    padding: 1px 9px;
    border: 0;
    border-radius: 6px;
    background-color: var(--info-wash);
    box-shadow: none;
    color: var(--info);
    cursor: pointer;
  }
</style>
