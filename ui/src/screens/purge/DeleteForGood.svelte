<!-- Says what would go and what cannot be reached, then deletes just that. Open while rendered. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { asFailure, type Failure } from "../../api";
  import type { ChatTurn, PurgeReport, PurgeTarget } from "../../bindings";
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { app } from "../../state/app.svelte";
  import { purgeApi } from "./api";

  interface Props {
    target: PurgeTarget;
    /** The name of the memory, or words for all of them. */
    title: string;
    ondeleted: (report: PurgeReport) => unknown;
    onclose: () => void;
  }
  let { target, title, ondeleted, onclose }: Props = $props();
  let plan = $state.raw<PurgeReport | null>(null);
  let failure = $state.raw<Failure | null>(null);
  let isDeleting = $state(false);
  const isOne = $derived("paths" in target && target.paths.length === 1);
  const day = (at: string): string => new Date(at).toLocaleDateString();
  const turns = (all: ChatTurn[]): string[] => all.map((one) => `${day(one.at)}: ${one.excerpt}`);

  async function look(): Promise<void> {
    try {
      plan = await purgeApi.plan(target);
    } catch (error) {
      [plan, failure] = [null, asFailure(error)];
    }
  }

  async function submit(): Promise<void> {
    if (!plan) return;
    isDeleting = true;
    try {
      const done = await purgeApi.apply(target, plan);
      // The caller may stop rendering this, so it is told after the dialog has closed.
      setTimeout(() => ondeleted(done));
      app.tell("Deleted for good.");
    } catch (error) {
      await look();
      throw error;
    } finally {
      isDeleting = false;
    }
  }

  onMount(() => void look());
</script>

{#snippet folded(summary: string, items: string[])}
  {#if items.length > 0}
    <details>
      <summary>{summary}</summary>
      <ul class="caption">
        {#each items as item, at (at)}<li>{item}</li>{/each}
      </ul>
    </details>
  {/if}
{/snippet}

<Dialog
  title={isOne ? "Delete this memory for good?" : "Delete these memories for good?"}
  confirm="Delete for good"
  isFinal
  ready={plan !== null && !isDeleting}
  {submit}
  close={onclose}
>
  <p class="name">{(isOne && plan?.title) || title}</p>
  {#if plan}
    <p>
      These are removed from the memory folder, its history, search and Activity. This can’t be
      undone.
    </p>
    <div>
      {@render folded(count(plan.files.length, "file"), plan.files)}
      {@render folded(
        count(plan.wordings.length, "version"),
        plan.wordings.map((one) => `${day(one.at)}: ${one.text}`),
      )}
      {@render folded(
        count(plan.messages.length, "note") + " in the history of changes",
        plan.messages,
      )}
      {@render folded(count(plan.chats.length, "message") + " in saved chats", turns(plan.chats))}
    </div>
    {@render folded(
      `Not deleted: ${count(plan.wordingsKept.length, "version")} that another memory has too`,
      plan.wordingsKept.map((one) => `${one.text} (in ${one.staysIn.join(", ")})`),
    )}
    {@render folded(
      `Not deleted: ${count(plan.chatsKept.length, "message")} in saved chats that may be about it`,
      turns(plan.chatsKept),
    )}
    <div>
      <strong>Copies may remain in:</strong>
      <ul>
        {#each plan.copies as copy (copy)}<li>{copy}</li>{/each}
      </ul>
    </div>
    <p>If it holds a password or a key, change that too.</p>
    {#if plan.hasNodeIndex}<p class="caption">{plan.nodeTool.replaceAll("`", "")}</p>{/if}
  {:else if failure}
    <ProblemNotice problem={failure} />
  {/if}
  {#if isDeleting || !(plan || failure)}
    <p role="status">
      <StateLabel tone="busy" label={isDeleting ? "Deleting…" : "Looking through the history…"} />
    </p>
  {/if}
</Dialog>

<style>
  .name {
    font-weight: 600;
  }
  .name,
  li {
    overflow-wrap: anywhere;
  }
  ul {
    margin-top: 4px;
    padding-left: 20px;
    list-style: disc;
  }
</style>
