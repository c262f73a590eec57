<script lang="ts">
  import { api, asFailure } from "../../api";
  import type { Overview, Run } from "../../bindings";
  import { chatsOf } from "../../logic/chats";
  import Empty from "../../parts/Empty.svelte";
  import Page from "../../parts/Page.svelte";
  import PausedNotice from "../../parts/PausedNotice.svelte";
  import { app } from "../../state/app.svelte";
  import { poll } from "../../state/poll.svelte";
  import { projects } from "../../state/projects.svelte";
  import ChatEntry from "./ChatEntry.svelte";
  import SavedChats from "./SavedChats.svelte";

  const BATCH = 30;

  let { overview }: { overview: Overview } = $props();
  let runs = $state.raw<Run[]>();
  let now = $state(Date.now());
  let limit = $state(BATCH);
  let failing = false;
  const chats = $derived(chatsOf(runs ?? []));
  const named = $derived(projects.including(runs?.flatMap(({ root }) => root ?? []) ?? []));

  async function read(): Promise<void> {
    try {
      runs = await api.readActivity();
      failing = false;
    } catch (error) {
      if (!failing) app.failure = asFailure(error);
      failing = true;
    }
    now = Date.now();
  }

  void read();
  poll(read);
  projects.follow();
</script>

<Page
  title="Activity"
  subtitle="What each chat was given, looked up and saved."
  busy={!runs && !app.failure}
>
  {#snippet corner()}
    {#if runs?.length !== 0}
      <button onclick={() => app.attempt(api.clearActivity).then(read)}>Clear the log</button>
    {/if}
  {/snippet}

  <PausedNotice place={overview.everywhere} />
  {#if chats.length > 0}
    <div class="card divided">
      {#each chats.slice(0, limit) as chat (chat.key)}
        <ChatEntry
          {chat}
          {now}
          tool={overview.tools.find(({ id }) => id === chat.runs[0].host)?.name ??
            chat.runs[0].host}
          project={named.find(({ folders }) => folders.includes(chat.runs[0].root ?? ""))?.label}
        />
      {/each}
    </div>
    {#if chats.length > limit}
      <div><button onclick={() => (limit += BATCH)}>Show earlier chats</button></div>
    {/if}
  {:else if runs}
    <div class="card">
      <Empty
        icon="activity"
        title="Nothing yet"
        text="Start a new chat in a connected tool, and you will see here which memories it was given, looked up and saved."
      />
    </div>
  {/if}
  <SavedChats
    {now}
    projectAt={(folder) => named.find(({ folders }) => folders.includes(folder))?.label}
  />
</Page>
