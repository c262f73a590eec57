<script lang="ts">
  import { api, asFailure } from "../../api";
  import type { Answer, Status } from "../../bindings";
  import { CHECK_LOOK, findingsOf, hasNotice, isOfStore, problemsFirst } from "../../logic/checks";
  import { count } from "../../logic/words";
  import Icon from "../../parts/Icon.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import ToolCard from "../../parts/ToolCard.svelte";
  import { app } from "../../state/app.svelte";
  import { health } from "../../state/health.svelte";
  import CheckRow from "./CheckRow.svelte";
  import Verdict from "./Verdict.svelte";

  let { status }: { status: Status } = $props();
  const { target, name } = $derived(status);
  const checkup = $derived(health.of(target));
  /** Health shows the others once, above the tools. */
  const own = $derived(
    checkup.checks.filter((c) => c.status === "pass" || !(isOfStore(c) || hasNotice(c))),
  );
  const findings = $derived(findingsOf(own));
  const all = $derived(problemsFirst(checkup.checks));
  const passed = $derived(all.filter((c) => c.status === "pass"));
  const canBeAsked = $derived(app.overview?.tools.find(({ id }) => id === target.host)?.canBeAsked);
  let answer = $state.raw<Promise<Answer>>();
</script>

<ToolCard {name} place={app.placeName(target)}>
  {#snippet corner()}
    <Verdict {checkup} {target} />
  {/snippet}

  {#each findings as check, index (index)}<CheckRow {check} {target} />{/each}
  <details>
    <summary class="caption">
      Details · {passed.length} of {count(all.length, "check")} passed
    </summary>
    <ul class="caption">
      {#each all as { status, detail }, index (index)}
        <li>
          <Icon name={CHECK_LOOK[status].tone} />
          <span class="unseen">{CHECK_LOOK[status].word}:</span>
          <span class="grow">{app.shorten(detail)}</span>
        </li>
      {/each}
    </ul>
    {#if canBeAsked}
      <p class="ask">
        <button onclick={() => (answer = api.askTool(target))}>
          Ask {name} whether it sees memhtml
        </button>
      </p>
    {/if}
  </details>
  {#if answer}
    <div class="padded stack" role="status">
      {#await answer}
        <StateLabel label="Asking {name}…" tone="busy" />
      {:then { command, output, timedOut }}
        <p class="caption">
          {name} was asked <code>{command}</code>, and
          {timedOut ? "took too long, so it was stopped." : output ? "said:" : "said nothing."}
        </p>
        {#if output}<pre class="printout">{output}</pre>{/if}
      {:catch error}
        <ProblemNotice problem={asFailure(error)} tone="info" />
      {/await}
    </div>
  {/if}
</ToolCard>

<style>
  summary {
    gap: 24px;
    padding: 8px 16px 8px 24px;
  }
  ul {
    padding: 0 16px 10px 24px;
  }
  .ask {
    padding: 0 16px 12px 60px;
  }
  li {
    display: flex;
    gap: 20px;
    padding-block: 3px;
  }
</style>
