<script lang="ts">
  import { api } from "../../api";
  import Empty from "../../parts/Empty.svelte";
  import { app } from "../../state/app.svelte";
  import { checklist } from "../../state/checklist.svelte";

  let { project }: { project: string } = $props();
</script>

<div class="card">
  <Empty
    icon="folder"
    title="This project can’t be found"
    text="It was at {app.shorten(project)}. If you moved it, show memhtml where it is now."
  >
    <button onclick={() => checklist.chooseProject(project)}>Find the project…</button>
    <button onclick={() => app.change(() => api.forgetProject(project))}>
      Remove from this list
    </button>
  </Empty>
</div>
