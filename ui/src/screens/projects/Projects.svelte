<script lang="ts">
  import { api } from "../../api";
  import Empty from "../../parts/Empty.svelte";
  import Icon from "../../parts/Icon.svelte";
  import LostStore from "../../parts/LostStore.svelte";
  import Page from "../../parts/Page.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { projects } from "../../state/projects.svelte";
  import { questions } from "../check/list.svelte";
  import Question from "../check/Question.svelte";
  import ProjectRows from "./ProjectRows.svelte";

  const OFFERS_SHOWN = 2;

  const owned = $derived(projects.all.filter(({ stored }) => stored?.owned !== false));
  const groups = $derived([
    { title: "On this computer", rows: owned.filter(({ folders }) => folders.length > 0) },
    {
      title: "Not opened on this computer",
      note: "Chat in one, and it moves up.",
      rows: owned.filter(({ folders }) => folders.length === 0),
    },
    {
      title: "Known only by name",
      note: "These memories go to any folder of the same name, until you say whose they are.",
      rows: projects.all.filter(({ stored }) => stored?.owned === false),
    },
  ]);
  const offers = $derived(questions.shown.filter(({ kind }) => kind === "same-project"));

  async function add(): Promise<void> {
    const folder = await app.change(() => api.chooseProject(null));
    if (!folder) return;
    await projects.load();
    projects.open(folder);
  }

  projects.follow();
  questions.follow();
</script>

<Page
  title="Projects"
  subtitle="What is saved in a project is recalled only there."
  busy={!projects.isLoaded || !questions.isLoaded || questions.isAnswering}
>
  {#snippet corner()}
    <button onclick={add}><Icon name="plus" size={14} /> Add a project…</button>
  {/snippet}
  <LostStore />
  {#if projects.failure}<ProblemNotice problem={projects.failure} />{/if}
  {#each offers.slice(0, OFFERS_SHOWN) as question (question.id)}<Question {question} />{/each}
  {#each groups.filter(({ rows }) => rows.length > 0) as { title, note, rows } (title)}
    <Section {title} {note}><ProjectRows {rows} /></Section>
  {:else}
    {#if projects.isLoaded && !projects.failure}
      <div class="card">
        <Empty
          icon="projects"
          title="No projects yet"
          text="A folder appears here when a tool saves its first memory there. Add one now to pause it or keep it private."
        />
      </div>
    {/if}
  {/each}
</Page>
