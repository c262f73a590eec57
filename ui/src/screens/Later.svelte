<!-- The screens that a launch never opens on. They load after the first frame. -->
<script lang="ts">
  import type { Component } from "svelte";
  import type { Overview } from "../bindings";
  import { app } from "../state/app.svelte";
  import Activity from "./activity/Activity.svelte";
  import Health from "./health/Health.svelte";
  import Import from "./import/Import.svelte";
  import Memories from "./memories/Memories.svelte";
  import Project from "./projects/Project.svelte";
  import Projects from "./projects/Projects.svelte";
  import Result from "./result/Result.svelte";
  import Review from "./review/Review.svelte";
  import Settings from "./settings/Settings.svelte";
  import AnotherTool from "./tools/AnotherTool.svelte";

  let { overview }: { overview: Overview } = $props();

  let Help = $state.raw<Component>();
  $effect(() => {
    if (app.screen === "help")
      void import("./help/Help.svelte").then((file) => (Help = file.default));
  });
</script>

{#if app.screen === "review"}
  <Review />
{:else if app.screen === "result"}
  <Result />
{:else if app.screen === "another"}
  <AnotherTool />
{:else if app.screen === "health"}
  <Health />
{:else if app.screen === "memories"}
  <Memories {overview} />
{:else if app.screen === "import"}
  <Import />
{:else if app.screen === "activity"}
  <Activity {overview} />
{:else if app.screen === "settings"}
  <Settings {overview} />
{:else if app.screen === "projects"}
  <Projects />
{:else if app.screen === "project"}
  <Project />
{:else if app.screen === "help"}
  {#if Help}<Help />{/if}
{/if}
