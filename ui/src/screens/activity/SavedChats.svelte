<!-- The chats in history, each of which can be deleted. -->
<script lang="ts">
  import type { SavedChat } from "../../bindings";
  import { ago, count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { history } from "./history.svelte";

  const BATCH = 10;

  interface Props {
    now: number;
    projectAt: (folder: string) => string | undefined;
  }
  let { now, projectAt }: Props = $props();
  let limit = $state(BATCH);
  let chats = $state.raw<SavedChat[]>([]);
  let doomed = $state.raw<SavedChat | null>(null);

  async function read(): Promise<void> {
    chats = (await app.attempt(() => history.saved(limit + 1))) ?? chats;
  }

  async function remove(): Promise<void> {
    if (doomed) await history.delete(doomed.id);
    await read();
  }

  function showMore(): Promise<void> {
    limit *= 4;
    return read();
  }

  const place = ({ folder }: SavedChat) =>
    folder ? ` in ${projectAt(folder) ?? app.shorten(folder)}` : "";

  void read();
</script>

<svelte:window onfocus={read} />

{#if chats.length > 0}
  <Section title="Saved chats" note="Your tools can search these, and carry on from them.">
    {#each chats.slice(0, limit) as chat (chat.id)}
      <div class="row">
        <div class="grow">
          <p class="title">{chat.title}</p>
          <p class="caption">
            {chat.tool}{place(chat)} · {count(chat.prompts, "prompt")} · {ago(chat.at, now)}
          </p>
        </div>
        <button aria-label="Delete the chat “{chat.title}”" onclick={() => (doomed = chat)}>
          Delete…
        </button>
      </div>
    {/each}
    {#if chats.length > limit}
      <div class="row"><button onclick={showMore}>Show more saved chats</button></div>
    {/if}
  </Section>
{/if}

{#if doomed}
  <Dialog
    title="Delete this chat from history?"
    confirm="Delete"
    isFinal
    submit={remove}
    close={() => (doomed = null)}
  >
    <p>This can’t be undone. Your memories, and the chat inside {doomed.tool}, stay as they are.</p>
  </Dialog>
{/if}

<style>
  .grow {
    min-width: 0;
  }
  .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
