<!-- Which project this is: its name, its folders, and what was merged into it. -->
<script lang="ts">
  import { api } from "../../api";
  import type { ProjectChange } from "../../bindings";
  import { nameOf } from "../../logic/projects";
  import Dialog from "../../parts/Dialog.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { type Project, projects } from "../../state/projects.svelte";

  let { project }: { project: Project } = $props();
  let asking = $state<"rename" | "merge" | null>(null);
  let name = $state("");
  let into = $state("");
  const { stored, folders } = $derived(project);
  const workspace = $derived(stored?.workspace ?? "");
  const others = $derived(projects.all.filter((one) => one.stored && one.stored !== stored));
  const parts = $derived(stored?.workspaces.filter((part) => part !== workspace) ?? []);
  const isInUse = $derived(
    app.connections.some(({ target }) => folders.includes(target.project ?? "")),
  );
  const nowhere = $derived(
    stored?.owned
      ? "It is not on this computer, or no chat has been opened in it yet."
      : "None yet, so its memories go to any folder of this name.",
  );

  function ask(what: "rename" | "merge"): void {
    [asking, name, into] = [what, nameOf(project), ""];
  }

  async function submit(change: ProjectChange): Promise<void> {
    await api.changeProject(change);
    await projects.load();
  }

  async function assign(): Promise<void> {
    const folder = await app.attempt(() => api.chooseProject(null));
    if (folder) await projects.change(() => submit({ change: "assign", workspace, folder }));
  }

  async function separate(part: string): Promise<void> {
    // This screen may have been opened for the part, before it was merged.
    projects.open(folders[0], workspace);
    await projects.change(() => submit({ change: "assign", workspace: part, folder: null }));
    if (!app.failure)
      app.tell(
        `“${projects.label(part)}” is on its own again. What was saved meanwhile stays here.`,
      );
  }

  async function forget(): Promise<void> {
    await projects.change(() => api.forgetProject(folders[0] ?? ""));
    if (!app.failure) app.go("projects");
  }
</script>

{#snippet fact(title: string, lines: string[], button?: string, onclick?: () => unknown)}
  <div class="row">
    <div class="grow">
      <p>{title}</p>
      {#each lines as line, index (index)}<p class="caption">{app.shorten(line)}</p>{/each}
    </div>
    {#if button}<button {onclick}>{button}</button>{/if}
  </div>
{/snippet}

{#if stored}
  <Section title="About this project" note="No memory is moved or changed by these.">
    {@render fact("Name", [stored.name], "Rename…", () => ask("rename"))}
    {@render fact(
      "Folder",
      folders.length > 0 ? folders : [nowhere],
      "Assign to a folder…",
      assign,
    )}
    {#if stored.remotes.length > 0}{@render fact("Repository", stored.remotes)}{/if}
    {#each parts as part (part)}
      {@render fact("Merged into it", [part], "Separate", () => separate(part))}
    {/each}
    {#if others.length > 0}
      {@render fact(
        "Same as another project?",
        ["Merged projects share their memories."],
        "Merge…",
        () => ask("merge"),
      )}
    {/if}
  </Section>
{:else}
  <Section title="About this project">
    {@render fact("Folder", folders, isInUse ? undefined : "Remove from this list", forget)}
  </Section>
{/if}

{#if asking === "rename"}
  <Dialog
    title="Rename {project.label}"
    confirm="Rename"
    ready={name.trim() !== ""}
    submit={() => submit({ change: "rename", workspace, name })}
    close={() => (asking = null)}
  >
    <input
      type="text"
      aria-label="Name"
      bind:value={name}
      onfocus={(event) => event.currentTarget.select()}
    />
  </Dialog>
{:else if asking === "merge"}
  <Dialog
    title="Merge {project.label}"
    confirm="Merge"
    ready={into !== ""}
    submit={() => submit({ change: "merge", workspace, into })}
    close={() => (asking = null)}
  >
    <p>Chats in either project will be given the memories of both. You can separate them again.</p>
    <select aria-label="Merge into" bind:value={into}>
      <option value="" disabled>Choose a project</option>
      {#each others as { stored, label } (stored?.workspace)}
        <option value={stored?.workspace}>{label}</option>
      {/each}
    </select>
  </Dialog>
{/if}
