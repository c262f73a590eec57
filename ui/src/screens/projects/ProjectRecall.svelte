<!-- A project's own limit on recall, which holds for every tool. -->
<script lang="ts">
  import { api } from "../../api";
  import type { Mode } from "../../bindings";
  import { MODE_LABELS } from "../../logic/recall";
  import { projects } from "../../state/projects.svelte";

  let { folders, mode }: { folders: string[]; mode: Mode | null } = $props();
  const id = $props.id();
  const shown = $derived(mode ?? "all");

  /** If the change fails, the list goes back to the truth. */
  async function choose({ currentTarget: list }: { currentTarget: HTMLSelectElement }) {
    const chosen = list.value === "all" ? null : (list.value as Mode);
    await projects.change(async () => {
      for (const folder of folders) await api.setRecallMode(folder, chosen);
    });
    list.value = shown;
  }
</script>

<div class="row">
  <div class="grow">
    <label for={id}>Recall in this project</label>
    <p class="caption" id="{id}-text">You can give chats here less than they get elsewhere.</p>
  </div>
  <select {id} aria-describedby="{id}-text" value={shown} onchange={choose}>
    <option value="all">As each tool is set</option>
    <option value="session">{MODE_LABELS.session}</option>
    <option value="none">{MODE_LABELS.none}</option>
  </select>
</div>
