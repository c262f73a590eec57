<!-- The frame of a screen: a title, content that scrolls, and a bar of actions that does not. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { app, type Screen } from "../state/app.svelte";
  import Icon from "./Icon.svelte";
  import News from "./News.svelte";
  import ProblemNotice from "./ProblemNotice.svelte";

  interface Props {
    title: string;
    subtitle?: string;
    /** The screen that this one lies under. */
    back?: { screen: Screen; label: string };
    /** The sentence beside the actions. */
    status?: string;
    busy?: boolean;
    /** The children get the whole width and height, and scroll for themselves. */
    fill?: boolean;
    children: Snippet;
    corner?: Snippet;
    actions?: Snippet;
  }
  let {
    title,
    subtitle,
    back,
    status,
    busy = false,
    fill = false,
    children,
    corner,
    actions,
  }: Props = $props();

  let heading: HTMLElement;

  // A new screen, or a control that went away with its job done, must not drop the keyboard's place.
  $effect(() => {
    if (!busy && document.activeElement === document.body) heading.focus({ preventScroll: true });
  });
</script>

<main aria-busy={busy} class={{ fill }}>
  <div class="scroll">
    <div class="column">
      <header>
        {#if back}
          <button
            class="plain back"
            aria-label="Back to {back.label}"
            onclick={() => app.go(back.screen)}
          >
            <Icon name="back" size={18} />
          </button>
        {/if}
        <h1 class="grow" tabindex="-1" bind:this={heading}>{title}</h1>
        {@render corner?.()}
        {#if subtitle}<p class={["caption", { inset: back }]}>{subtitle}</p>{/if}
      </header>
      {@render children()}
    </div>
  </div>
  <News />
  {#if app.failure}
    <div class="failure" role="alert">
      <ProblemNotice problem={app.failure}>
        <button onclick={() => (app.failure = null)}>Dismiss</button>
      </ProblemNotice>
    </div>
  {/if}
  {#if actions}
    <footer>
      <div class="bar">
        <p class="caption" role="status">{status}</p>
        {@render actions()}
      </div>
    </footer>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .scroll {
    position: relative;
    flex: 1;
    overflow-y: auto;
  }
  .column,
  .bar,
  .failure {
    width: 100%;
    max-width: 1240px;
    margin-inline: auto;
    padding-inline: var(--gutter);
  }
  .column {
    display: flex;
    flex-direction: column;
    gap: 14px;
    padding-block: 24px 28px;
  }
  .fill :is(.column, .bar) {
    max-width: none;
  }
  .fill .column {
    height: 100%;
    padding-bottom: 16px;
  }
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: start;
    gap: 0 8px;
    min-height: 30px;
  }
  header p {
    flex-basis: 100%;
    margin-top: 2px;
  }

  .inset {
    padding-left: 30px;
  }
  .back {
    margin-left: -8px;
    padding-inline: 5px;
  }
  .failure {
    max-height: 50%;
    padding-block: 10px;
    overflow-y: auto;
  }
  footer {
    border-top: 1px solid var(--line);
    background: var(--card);
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 56px;
    padding-block: 6px;
  }
  .bar p {
    flex: 1;
  }

  @media (max-width: 600px) {
    .column {
      gap: 10px;
      padding-block: 10px;
    }
    h1 {
      font-size: 17px;
    }
    .bar {
      flex-wrap: wrap;
      justify-content: end;
      min-height: 0;
      padding-block: 4px;
    }
    .bar p {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
