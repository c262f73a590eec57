<script lang="ts">
  import Page from "./parts/Page.svelte";
  import Sidebar from "./parts/Sidebar.svelte";
  import Waiting from "./parts/Waiting.svelte";
  import Home from "./screens/home/Home.svelte";
  import Tools from "./screens/tools/Tools.svelte";
  import { app } from "./state/app.svelte";
  import { later } from "./state/later.svelte";

  /** A web view's own menu offers Back and Reload, which mean nothing here. */
  function limitMenu(event: MouseEvent): void {
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!inField && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window onfocus={() => app.overview && app.refresh()} oncontextmenu={limitMenu} />

<div class="app">
  <Sidebar />
  {#if !app.overview}
    <Page title="memhtml" busy={!app.failure}>
      {#if app.failure}
        <div><button onclick={() => app.change(async () => {})}>Look again</button></div>
      {:else}
        <Waiting label="Looking for AI tools…" />
      {/if}
    </Page>
  {:else if app.screen === "tools" || app.screen === "project-tools"}
    {#key app.screen}<Tools overview={app.overview} />{/key}
  {:else if app.screen === "home"}
    <Home overview={app.overview} />
  {:else if later.parts}
    <later.parts.Screens overview={app.overview} />
  {/if}
</div>

<style>
  .app {
    display: flex;
    height: 100%;
  }

  @media (max-width: 600px) {
    .app {
      flex-direction: column;
    }
  }
</style>
