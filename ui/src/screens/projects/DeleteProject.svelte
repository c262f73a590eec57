<script lang="ts">
  import { api } from "../../api";
  import type { ProjectRow } from "../../bindings";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { projects } from "../../state/projects.svelte";
  import DeleteForGood from "../purge/DeleteForGood.svelte";

  let { stored }: { stored: ProjectRow } = $props();
  let isDeleting = $state(false);

  async function remove(said: string): Promise<void> {
    const { workspace } = stored;
    await projects.change(() => api.changeProject({ change: "remove", workspace }));
    if (app.failure) return;
    app.go("projects");
    app.tell(said);
  }
</script>

<Section title="When the work ends">
  <div class="row">
    {#if stored.memories + stored.archived > 0}
      <div class="grow">
        <p>Delete this project with its memories</p>
        <p class="caption">
          They go for good, with forgotten ones and its saved chats. Its own folder is not touched.
        </p>
      </div>
      <button class="danger" onclick={() => (isDeleting = true)}>Delete…</button>
    {:else}
      <p class="grow">It has no memories.</p>
      <button onclick={() => remove("Removed.")}>Remove the project</button>
    {/if}
  </div>
</Section>

{#if isDeleting}
  <DeleteForGood
    target={{ project: stored.workspace }}
    title="All the memories of {stored.label}"
    ondeleted={() => remove("Deleted for good.")}
    onclose={() => (isDeleting = false)}
  />
{/if}
