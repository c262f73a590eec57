<script lang="ts">
  import type { MemoryVersion } from "../../bindings";
  import Waiting from "../../parts/Waiting.svelte";
  import { goBack } from "./actions.svelte";
  import { api } from "./api";
  import { authorName } from "./names";
  import Prose from "./Prose.svelte";
  import type { Row } from "./search";
  import { report } from "./shelf.svelte";

  let { row }: { row: Row } = $props();
  let open = $state(false);
  let versions = $state.raw<MemoryVersion[]>();

  $effect(() => {
    if (!open) return;
    let isWanted = true;
    api.versions(row.path).then((found) => isWanted && (versions = found), report);
    return () => (isWanted = false);
  });

  const says = (one?: MemoryVersion) => one && `${one.title}\n${one.body}`;
  const when = (at: string) =>
    new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
</script>

<details bind:open>
  <summary>Versions</summary>
  {#if versions}
    <ol>
      {#each versions as version, at (at)}
        {const { change, author, commitSha: commit } = $derived(version)}
        <li>
          <p>
            <strong>{change}</strong>
            <span class="muted">{author ? `${authorName(author)}, ` : ""}{when(version.at)}</span>
          </p>
          {#if at > 0 && says(version) !== says(versions[at + 1])}
            {#if version.title !== row.title && !version.body.includes(version.title)}
              <p>{version.title}</p>
            {/if}
            <div class="earlier"><Prose text={version.body} /></div>
            {#if commit && !row.archived && says(version) !== says(versions[0])}
              <button onclick={() => goBack(row, commit)}>Go back to this</button>
            {/if}
          {/if}
        </li>
      {/each}
    </ol>
    <p class="muted">Its file is {row.path}</p>
  {:else if open}
    <Waiting label="Reading its history…" />
  {/if}
</details>

<style>
  details {
    font-size: var(--small);
  }
  summary {
    min-height: 24px;
  }
  ol {
    margin: 10px 0 12px 6px;
    border-left: 1px solid var(--button-edge);
  }
  li {
    position: relative;
    padding-left: 16px;
  }
  li + li {
    margin-top: 14px;
  }
  li > * + * {
    margin-top: 6px;
  }
  li::before {
    content: "";
    position: absolute;
    top: 6px;
    left: -4px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--field-edge);
  }
  .earlier {
    padding: 10px 12px;
    border-radius: 7px;
    background: var(--sunken);
  }
  strong {
    text-transform: capitalize;
  }
</style>
