<!-- Each moment of one chat, from its start: what it was given then, or why nothing. -->
<script lang="ts">
  import type { Run } from "../../bindings";
  import { TOLD } from "../../logic/chats";
  import { duration } from "../../logic/words";
  import { app } from "../../state/app.svelte";
  import MemoryLinks from "./MemoryLinks.svelte";

  const EVENTS: Record<Run["event"], string> = {
    "session-start": "Chat start",
    "user-prompt-submit": "Prompt",
    stop: "After an answer",
    "pre-compact": "Chat shortened",
    "session-end": "Chat end",
    "look-up": "Looked up",
    save: "Saved",
  };

  let { runs }: { runs: Run[] } = $props();

  function reason({ event, memories, sentence }: Run): string {
    if (memories.length === 0 || event === "save") return sentence;
    if (event === "look-up") return "The tool found:";
    return event === "session-start" ? "Given to start the chat:" : "These fitted the prompt:";
  }
</script>

<ol>
  {#each [...runs].reverse() as run, index (index)}
    <li class="stack">
      <p>
        <strong>{EVENTS[run.event]}</strong>
        <span class="muted">
          {new Date(run.at).toLocaleTimeString(undefined, { timeStyle: "short" })} · took
          {duration(run.durationMs)}
        </span>
      </p>
      <p class="muted">{reason(run)} {app.shorten(run.detail ?? "")}</p>
      {#each run.told as told (told)}<p class="muted">{TOLD[told]}</p>{/each}
      {#if run.memories.length > 0}<MemoryLinks
          memories={run.memories}
          at={run.event === "save" || run.event === "look-up" ? undefined : run.at}
        />{/if}
    </li>
  {/each}
</ol>

<style>
  li {
    gap: 2px;
    padding: 6px 0 6px 12px;
    border-left: 2px solid var(--line);
    font-size: var(--small);
  }
</style>
