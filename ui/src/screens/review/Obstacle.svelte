<script lang="ts">
  import type { Problem, Target } from "../../bindings";
  import { type Way, waysPast } from "../../logic/obstacles";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import { flow } from "../../state/flow.svelte";

  let { problem, target, answers }: { problem: Problem; target: Target; answers: Way[] } = $props();
  const request = $derived(flow.requestFor(target));
  const ways = $derived(request ? waysPast(problem, request) : []);

  function take(way: Way): void {
    const others = answers.filter(({ path }) => path !== way.path || way.answer === "follow");
    void flow.answer(target, [...others, way]);
  }
</script>

<ProblemNotice {problem} tone={ways.length > 0 ? "warn" : "bad"}>
  {#each ways as way (way.answer)}
    <button onclick={() => take(way)}>{way.label}</button>
  {:else}
    <button onclick={() => flow.plan()}>Check again</button>
  {/each}
</ProblemNotice>
