<!-- The server's entry for a tool that is not in the list, and the proof that it took. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { api } from "../../api";
  import type { ServerText } from "../../bindings";
  import CopyButton from "../../parts/CopyButton.svelte";
  import Icon from "../../parts/Icon.svelte";
  import LastUse from "../../parts/LastUse.svelte";
  import LostStore from "../../parts/LostStore.svelte";
  import Page from "../../parts/Page.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { clock } from "../../state/poll.svelte";

  const time = clock();
  const earlier = calls.clients.map(({ caller }) => caller);
  const isWaiting = $derived(calls.clients.every(({ caller }) => earlier.includes(caller)));
  let texts = $state.raw<ServerText[]>();
  let chosen = $state(0);
  const text = $derived(texts?.[chosen]?.text);

  async function prepare(): Promise<void> {
    texts = await app.change(api.serverTexts);
  }

  onMount(() => void prepare());
  calls.follow();
</script>

<Page
  title="Another tool"
  subtitle="It can search your memories and save new ones. What it finds goes to its AI provider."
  back={{ screen: "tools", label: "Tools" }}
  busy={!texts && !app.failure}
>
  <LostStore />
  {#if texts}
    <div class="settings">
      <Section title="1. Copy this text">
        <div class="row">
          <div class="grow">
            <select aria-label="Format of the text" bind:value={chosen}>
              {#each texts as { shape }, index (shape)}<option value={index}>{shape}</option>{/each}
            </select>
          </div>
          <CopyButton {text} label="Copy" primary />
        </div>
        <pre class="padded">{text}</pre>
      </Section>
      <Section title="2. Paste it into the tool’s list of servers, and restart the tool">
        <div class="divided" role="status">
          {#if isWaiting}
            <p class="row muted">
              <Icon name="activity" size={18} /> Waiting for the tool to use memhtml…
            </p>
          {/if}
          {#each calls.clients as seen (seen.caller)}
            <LastUse name={seen.caller} {seen} now={time.now} />
          {/each}
        </div>
        <details>
          <summary class="padded caption">Details</summary>
          <p class="caption more">
            Most tools call that list “MCP servers”. If it has entries already, add only the one
            named memhtml. memhtml never edits this tool’s settings: paste the entry again if you
            change the memory folder, and take it out yourself to disconnect.
          </p>
        </details>
      </Section>
    </div>
  {:else if app.failure}
    <div><button onclick={prepare}>Try again</button></div>
  {/if}
</Page>

<style>
  pre {
    background: var(--sunken);
    white-space: pre-wrap;
    cursor: text;
  }
  p.row {
    min-height: 57px;
    column-gap: 17px;
    padding-left: 21px;
  }
  summary {
    gap: 21px;
    padding: 8px 16px 8px 23px;
  }
  .more {
    padding: 0 16px 12px 56px;
  }
</style>
