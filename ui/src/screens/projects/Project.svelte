<script lang="ts">
  import { count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Notice from "../../parts/Notice.svelte";
  import Page from "../../parts/Page.svelte";
  import PausedNotice from "../../parts/PausedNotice.svelte";
  import { app } from "../../state/app.svelte";
  import { projects } from "../../state/projects.svelte";
  import DeleteProject from "./DeleteProject.svelte";
  import Identity from "./Identity.svelte";
  import MissingProject from "./MissingProject.svelte";
  import Rules from "./Rules.svelte";
  import Strays from "./Strays.svelte";

  const project = $derived(projects.opened);
  const folder = $derived(project?.folders[0]);

  projects.follow();
</script>

<Page
  title={project?.label ?? "Project"}
  subtitle={project && count(project.stored?.memories ?? 0, "memory", "memories")}
  back={{ screen: "projects", label: "Projects" }}
>
  {#if !project}
    <Empty
      icon="folder"
      title="This project is no longer listed"
      text="Go back to see the others."
    />
  {:else if folder && projects.isMissing(project)}
    <MissingProject project={folder} />
  {:else}
    {#if project.stored?.problem}
      <Notice tone="bad" title="Its memories reach no chat">
        <p>{app.shorten(project.stored.problem)}</p>
      </Notice>
    {/if}
    {#if app.overview}<PausedNotice place={app.overview.everywhere} />{/if}
    {#if project.stored?.private}<Strays workspace={project.stored.workspace} />{/if}
    <div class="settings">
      {#if folder || project.stored?.owned}<Rules {project} {folder} />{/if}
      <Identity {project} />
      {#if project.stored}<DeleteProject stored={project.stored} />{/if}
    </div>
  {/if}
</Page>
