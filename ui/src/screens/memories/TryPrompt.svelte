<script module lang="ts">
  // What was tried is still there after a look at one of its memories.
  const asked = $state({ prompt: "", sent: "", folder: null as string | null, tool: "" });
</script>

<script lang="ts">
  import { onMount } from "svelte";
  import type { ExplainedTrial, GivenMemory } from "../../bindings";
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { app } from "../../state/app.svelte";
  import { model } from "../meaning/model.svelte";
  import OtherLanguages from "../meaning/OtherLanguages.svelte";
  import { api } from "./api";
  import { report, shelf } from "./shelf.svelte";
  import { view } from "./view.svelte";

  const places = $derived.by(() => {
    const connected = (app.overview?.projects ?? []).flatMap(({ project }) => project ?? []);
    // A project with no folder here is matched by name, so any folder of that name stands for it.
    const standIn = (workspace: string) => `${app.overview?.home}/memhtml-trial/${workspace}`;
    return new Map([
      ...connected.map((folder) => [folder, app.projectName(folder)] as const),
      ...shelf.projects
        .filter(({ folder, owned }) => folder || !owned)
        .map(
          ({ folder, workspace }) =>
            [folder ?? standIn(workspace), shelf.projectName(workspace)] as const,
        ),
    ]);
  });
  /** The tools that are connected there, with how much each is given unasked. */
  const tools = $derived.by(() => {
    const own = app.overview?.projects.find(({ project }) => project === asked.folder);
    const statuses = [...(app.overview?.everywhere.statuses ?? []), ...(own?.statuses ?? [])];
    const connected = statuses.flatMap(({ target, name, choices }) =>
      choices ? [[target.host, { id: target.host, name, mode: choices.mode }] as const] : [],
    );
    return new Map(connected);
  });
  const tool = $derived(
    tools.get(asked.tool) ??
      [...tools.values()].find(({ mode }) => mode === "all") ??
      [...tools.values()][0],
  );
  const mode = $derived(tool?.mode ?? "all");
  let trial = $state.raw<ExplainedTrial>();
  let isAsking = $state(false);
  /** The same prompt can get another answer later, such as once its vectors are made. */
  let tries = $state(0);

  $effect(() => {
    void [tries, shelf.rows, model.status?.multilingual, model.status?.state];
    let isWanted = true;
    isAsking = true;
    const answer = api.explain(asked.sent, asked.folder, tool?.id ?? null).catch(report);
    void answer.then((found) => isWanted && ([trial, isAsking] = [found ?? undefined, false]));
    return () => (isWanted = false);
  });

  onMount(() => void model.refresh());

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    asked.sent = asked.prompt;
    tries += 1;
  }
</script>

{#snippet link({ path, title }: GivenMemory)}
  <button class="link" onclick={() => view.reveal(path)}>{title}</button>
{/snippet}

{#snippet given(memories: GivenMemory[], text: string)}
  <ul>
    {#each memories as memory (memory.path)}<li>{@render link(memory)}</li>{/each}
  </ul>
  <details>
    <summary>The exact text</summary>
    <pre class="printout">{text}</pre>
  </details>
{/snippet}

<div>
  <h2>Try a prompt</h2>
  <p class="caption">See what a tool would be given.</p>
</div>
<form class="stack" {onsubmit}>
  <div class="ask">
    <input
      type="text"
      aria-label="Your prompt"
      placeholder="Type it as you would in a chat"
      bind:value={asked.prompt}
      {@attach (field) => field.focus()}
    />
    <button class="primary" disabled={asked.prompt.trim() === ""}>Try</button>
  </div>
  <div class="buttons">
    {#if tool}
      <select
        class="grow"
        aria-label="Tool of the chat"
        value={tool.id}
        onchange={({ currentTarget }) => (asked.tool = currentTarget.value)}
      >
        {#each tools as [id, { name }] (id)}<option value={id}>{name}</option>{/each}
      </select>
    {/if}
    <select class="grow" aria-label="Project of the chat" bind:value={asked.folder}>
      <option value={null}>In no project</option>
      {#each places as [folder, name] (folder)}<option value={folder}>In {name}</option>{/each}
    </select>
  </div>
</form>

<div class="answer" role="status" aria-busy={isAsking}>
  {#if trial?.prompt && mode !== "all"}
    <div class="stack">
      <StateLabel label="{tool?.name} is given nothing with a prompt." tone="quiet" />
      <p class="muted">It finds memories when it searches for them, which you can ask it to do.</p>
    </div>
  {:else if trial?.prompt}
    {const { paused, memories, text } = $derived(trial.prompt)}
    {#if paused}
      <Notice tone="warn">
        <p>Recall is paused or switched off there, so a real prompt would get nothing now.</p>
      </Notice>
    {/if}
    <div class="stack">
      {#if text}
        <StateLabel
          label="{count(memories.length, 'memory', 'memories')} would be given"
          tone="good"
        />
        {@render given(memories, text)}
      {:else}
        <StateLabel label="No memory fits well enough, so nothing would be added." tone="quiet" />
      {/if}
    </div>
    {#if trial.nearMisses.length > 0}
      <div class="stack">
        <h3>Close, but not given</h3>
        <ul>
          {#each trial.nearMisses as miss (miss.path)}
            {const shared = $derived(miss.shared.map((word) => `“${word}”`).join(", "))}
            <li>
              {@render link(miss)}
              <p class="muted">{miss.why} {shared && `It shares ${shared}.`}</p>
            </li>
          {/each}
        </ul>
      </div>
    {:else if !text && !trial.prompt.isUnread}
      <p class="muted">None comes near it either.</p>
    {/if}
    {#if trial.prompt.isUnread}
      <Notice tone="info">
        <p>This prompt is not in English, so it was matched by its words alone.</p>
        {#if model.failure}<p>{model.failure.message} {model.failure.hint}</p>{/if}
        {#if model.share !== null}<progress aria-label="Download" value={model.share}
          ></progress>{/if}
        {#if model.status && !model.status.offline}<OtherLanguages />{/if}
      </Notice>
    {/if}
  {/if}
  {#if trial && mode !== "none"}
    {const number = $derived(trial.chatStart.length)}
    <div class="stack">
      <h3>A new chat starts with {number ? count(number, "memory", "memories") : "no memory"}</h3>
      {#if number}{@render given(trial.chatStart, trial.chatStartText)}{/if}
    </div>
  {/if}
</div>

<style>
  .ask {
    display: flex;
    gap: 8px;
  }

  .answer {
    display: flex;
    flex-direction: column;
    gap: 14px;
    font-size: var(--small);
  }
  .answer > .stack {
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
  li + li {
    margin-top: 8px;
  }
  button.link:not(:hover) {
    text-decoration: none;
  }
  pre {
    margin-top: 8px;
  }
</style>
