<!-- Says on Home that there are questions. It warns only if something is wrong with a memory. -->
<script lang="ts">
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import { view } from "../memories/view.svelte";
  import { questions } from "./list.svelte";

  const FAULTS = ["password", "unreadable", "missing", "disagreement"];

  const fault = $derived(questions.shown.find(({ kind }) => FAULTS.includes(kind)));
  const first = $derived(fault ?? questions.shown[0]);

  function open(): void {
    view.clearFilters();
    view.show("check");
    app.go("memories");
  }

  questions.follow();
</script>

{#if first}
  <Notice tone={fault ? "warn" : "info"} title="{count(questions.total, 'thing')} to check">
    <p>{app.shorten(first.text)}</p>
    {#snippet actions()}<button onclick={open}>Look through</button>{/snippet}
  </Notice>
{/if}
