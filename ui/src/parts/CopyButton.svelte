<script lang="ts">
  import { app } from "../state/app.svelte";

  interface Props {
    /** It is ready before the click: a web view allows copying only during one. */
    text: string | undefined;
    label: string;
    primary?: boolean;
  }
  let { text, label, primary = false }: Props = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text ?? "");
    copied = true;
    setTimeout(() => (copied = false), 2500);
  }
</script>

<!-- Both labels take up the same cell, so that the button keeps its width. -->
<button
  type="button"
  class={{ primary }}
  disabled={text === undefined}
  aria-live="polite"
  onclick={() => app.attempt(copy)}
>
  <span class={{ hidden: copied }}>{label}</span>
  <span class={{ hidden: !copied }}>Copied</span>
</button>

<style>
  button {
    display: inline-grid;
  }
  span {
    grid-area: 1 / 1;
  }
  .hidden {
    visibility: hidden;
  }
</style>
