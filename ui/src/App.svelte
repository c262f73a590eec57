<script lang="ts">
  import Page from "./parts/Page.svelte";
  import Sidebar from "./parts/Sidebar.svelte";
  import Waiting from "./parts/Waiting.svelte";
  import Activity from "./screens/activity/Activity.svelte";
  import Health from "./screens/health/Health.svelte";
  import Memories from "./screens/memories/Memories.svelte";
  import Result from "./screens/result/Result.svelte";
  import Review from "./screens/review/Review.svelte";
  import Tools from "./screens/tools/Tools.svelte";
  import { app } from "./state/app.svelte";
  import { zoomByKey } from "./state/zoom";

  /** A web view's own menu offers Back and Reload, which mean nothing here. */
  function limitMenu(event: MouseEvent): void {
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    if (!inField && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window
  onfocus={() => app.overview && app.refresh()}
  onkeydown={zoomByKey}
  oncontextmenu={limitMenu}
/>

<div class="app">
  <Sidebar />
  {#if !app.overview}
    <Page title="Give your AI tools a memory">
      {#if app.failure}
        <div><button onclick={() => app.change(async () => {})}>Look again</button></div>
      {:else}
        <Waiting label="Looking for AI tools…" />
      {/if}
    </Page>
  {:else if app.screen === "tools"}
    <Tools overview={app.overview} />
  {:else if app.screen === "review"}
    <Review />
  {:else if app.screen === "result"}
    <Result />
  {:else if app.screen === "health"}
    <Health />
  {:else if app.screen === "memories"}
    <Memories overview={app.overview} />
  {:else}
    <Activity overview={app.overview} />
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
