<script lang="ts">
  import { api } from "../../api";
  import type { Overview, Trial } from "../../bindings";
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { app } from "../../state/app.svelte";

  let { overview }: { overview: Overview } = $props();
  const id = $props.id();
  const projects = $derived(overview.projects.flatMap(({ project }) => project ?? []));
  let prompt = $state("");
  let project = $state<string | null>(null);
  let trial = $state.raw<Trial>();

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    trial = await app.attempt(() => api.tryPrompt(prompt, project));
  }
</script>

<form class="card padded stack" {onsubmit}>
  <label for={id}>
    <strong>Try a prompt</strong> <span class="caption">to see what a tool would be given</span>
  </label>
  <div class="buttons">
    <input
      {id}
      class="grow"
      type="text"
      placeholder="Type it as you would in a chat"
      bind:value={prompt}
    />
    {#if projects.length > 0}
      <select aria-label="Project of the chat" bind:value={project}>
        <option value={null}>No project</option>
        {#each projects as path (path)}<option value={path}>{app.projectName(path)}</option>{/each}
      </select>
    {/if}
    <button disabled={prompt.trim() === ""}>Try</button>
  </div>
  {#if trial}
    <div class="stack" role="status">
      {#if trial.paused}
        <Notice tone="warn">
          <p>Recall is paused, so a real prompt would get nothing now.</p>
        </Notice>
      {/if}
      {#if trial.text}
        <StateLabel
          label="{count(trial.memories.length, 'memory', 'memories')} would be given"
          tone="good"
        />
        <pre class="printout">{trial.text}</pre>
      {:else}
        <StateLabel
          label="No memory fits this prompt well enough, so nothing would be added."
          tone="quiet"
        />
      {/if}
    </div>
  {/if}
</form>

<style>
  select {
    max-width: 160px;
  }
</style>
