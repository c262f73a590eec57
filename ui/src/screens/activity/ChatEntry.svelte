<script lang="ts">
  import { type Chat, memoriesOf, RUN_TONES, summaryOf, tellingRun, TOLD } from "../../logic/chats";
  import { ago } from "../../logic/words";
  import Monogram from "../../parts/Monogram.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { app } from "../../state/app.svelte";
  import MemoryLinks from "./MemoryLinks.svelte";
  import Steps from "./Steps.svelte";

  const SHOWN = 3;

  interface Props {
    chat: Chat;
    tool: string;
    project: string | undefined;
    now: number;
  }
  let { chat, tool, project, now }: Props = $props();
  let isOpen = $state(false);
  const { at, root } = $derived(chat.runs[0]);
  const memories = $derived(memoriesOf(chat));
  const telling = $derived(tellingRun(chat));
  const told = $derived([...new Set(chat.runs.flatMap((run) => run.told))]);
  const tone = $derived(RUN_TONES[telling.outcome]);
  const place = $derived(project ? `in ${project}` : "outside any project");
</script>

<article aria-label="{tool} {place}">
  <Monogram name={tool} />
  <div class="who">
    <h2 title={root && app.shorten(root)}>{tool} <span class="muted">{place}</span></h2>
    <p class="caption">
      <time datetime={at} title={new Date(at).toLocaleString()}>{ago(at, now)}</time>
      {summaryOf(chat)}
    </p>
  </div>
  <div class="what stack">
    {#if isOpen}
      <Steps runs={chat.runs} />
    {:else}
      {#if memories.length > 0}
        <MemoryLinks memories={memories.slice(0, SHOWN)} more={memories.length - SHOWN} />
      {/if}
      {#each told as one (one)}<p class="caption">{TOLD[one]}</p>{/each}
      {#if tone === "warn" || tone === "bad"}
        <StateLabel label={telling.sentence} {tone} />
      {:else if memories.length + told.length === 0}
        <p class="caption">{telling.sentence}</p>
      {/if}
    {/if}
  </div>
  <button class="plain" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>Details</button>
</article>

<style>
  article {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: start;
    gap: 6px 12px;
    padding: 12px 10px 12px 16px;
  }
  article > :global(span) {
    margin-top: 3px;
  }
  h2 span {
    font-weight: normal;
  }
  .who {
    grid-area: 1 / 2;
  }
  .what {
    grid-area: 2 / 2 / auto / -1;
    gap: 6px;
  }
  button {
    grid-area: 1 / -2;
  }
  button[aria-expanded="true"] {
    background-color: var(--hover);
  }

  @media (min-width: 1180px) {
    article {
      grid-template-columns: auto 290px minmax(0, 1fr) auto;
    }
    .what {
      grid-area: 1 / 3;
      align-self: center;
    }
  }
</style>
