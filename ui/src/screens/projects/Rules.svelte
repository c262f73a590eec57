<!-- What this project's chats are given, and where what they save may go. -->
<script lang="ts">
  import { api } from "../../api";
  import { isConnected } from "../../logic/targets";
  import { listed } from "../../logic/words";

  import Section from "../../parts/Section.svelte";
  import SwitchRow from "../../parts/SwitchRow.svelte";
  import { app } from "../../state/app.svelte";
  import { checklist } from "../../state/checklist.svelte";
  import { type Project, projects } from "../../state/projects.svelte";
  import ProjectRecall from "./ProjectRecall.svelte";

  let { project, folder }: { project: Project; folder?: string } = $props();

  const tools = $derived.by(() => {
    const places = app.overview?.projects.filter((one) =>
      project.folders.includes(one.project ?? ""),
    );
    const own = places?.flatMap(({ statuses }) => statuses.filter(isConnected)) ?? [];
    const inherited = app.connections.filter(
      ({ target }) =>
        target.project === null && !own.some((one) => one.target.host === target.host),
    );
    const say = (names: string[], how: string) =>
      names.length > 0 ? `${listed(names)}, ${how}.` : "";
    const parts = [
      say(
        inherited.map(({ name }) => name),
        "as everywhere else",
      ),
      say(
        own.map(({ name }) => name),
        "with a set-up for this project",
      ),
    ];
    return parts.join(" ").trim() || "No tool is connected.";
  });

  const privacy = $derived.by(() => {
    const isInUse = (id: string) => app.connections.some(({ target }) => target.host === id);
    const vague = app.overview?.tools.filter(({ id, hidesFolder }) => hidesFolder && isInUse(id));
    const promise =
      "Even a general fact that is saved here stays here, and no chat elsewhere can ask for it.";
    if (!vague?.length) return promise;
    const names = listed(vague.map(({ name }) => name));
    return `${promise} In ${names}, memhtml may have to take the AI’s word for which project a chat is in.`;
  });

  function pause(paused: boolean): Promise<void> {
    return projects.change(async () => {
      for (const each of project.folders) await api.setPaused(each, paused);
    });
  }

  function keep(isPrivate: boolean): Promise<void> {
    const workspace = project.stored?.workspace ?? null;
    return projects.change(() =>
      api.changeProject({
        change: "keep-private",
        workspace,
        folder: folder ?? null,
        private: isPrivate,
      }),
    );
  }

  async function showTools(folder: string): Promise<void> {
    const root = await app.change(() => api.rememberProject(folder));
    if (root) checklist.open(root);
  }
</script>

<Section title="Recall and privacy" note="These take effect at once.">
  {#if folder}
    <SwitchRow
      label="Pause in this project"
      text="Its chats get no memories, and are not saved."
      on={project.paused}
      change={pause}
    />
  {/if}
  <SwitchRow
    label="Keep everything saved here to this project"
    text={privacy}
    on={project.stored?.private ?? false}
    change={keep}
  />
  {#if folder}
    <ProjectRecall folders={project.folders} mode={project.recallMode} />
    <div class="row">
      <div class="grow">
        <p>Tools</p>
        <p class="caption">{tools}</p>
      </div>
      <button onclick={() => showTools(folder)}>Set up tools here…</button>
    </div>
  {/if}
</Section>
