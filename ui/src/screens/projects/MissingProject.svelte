<script lang="ts">
  import { api } from "../../api";
  import Empty from "../../parts/Empty.svelte";
  import { app } from "../../state/app.svelte";
  import { projects } from "../../state/projects.svelte";

  let { project }: { project: string } = $props();

  async function find(): Promise<void> {
    const folder = await app.change(() => api.chooseProject(project));
    if (!folder) return;
    await projects.load();
    projects.open(folder);
  }

  async function forget(): Promise<void> {
    await projects.change(() => api.forgetProject(project));
    if (!app.failure) app.go("projects");
  }
</script>

<div class="card">
  <Empty
    icon="folder"
    title="This project can’t be found"
    text="It was at {app.shorten(project)}. If you moved it, show memhtml where it is now."
  >
    <button onclick={find}>Find the project…</button>
    <button onclick={forget}> Remove from this list </button>
  </Empty>
</div>
