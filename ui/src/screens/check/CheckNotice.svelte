<!-- Says on Home that there are questions. None is urgent, so it is no warning. -->
<script lang="ts">
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import { view } from "../memories/view.svelte";
  import { questions } from "./list.svelte";

  const first = $derived(questions.shown[0]);

  function open(): void {
    view.clearFilters();
    view.show("check");
    app.go("memories");
  }

  questions.follow();
</script>

{#if first}
  <Notice tone="info" title="{count(questions.total, 'thing')} to check">
    <p>{app.shorten(first.text)}</p>
    {#snippet actions()}<button onclick={open}>Look through</button>{/snippet}
  </Notice>
{/if}
