<!-- A memory folder inside Dropbox or the like, and the step that moves it out. -->
<script lang="ts">
  import type { MoveOut } from "../../bindings";
  import Dialog from "../../parts/Dialog.svelte";
  import Notice from "../../parts/Notice.svelte";
  import { pointToolsAt } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { syncApi } from "./api";
  import CodeField from "./CodeField.svelte";
  import { syncing } from "./syncing.svelte";

  let plan = $state.raw<MoveOut | null>(null);
  let code = $state("");
  const cloud = $derived(syncing.status?.cloud);

  syncing.follow();

  async function review(): Promise<void> {
    plan = (await app.attempt(syncApi.planMoveOut)) ?? null;
  }

  async function moveOut({ from, to }: MoveOut): Promise<void> {
    const { leftBehind, failure } = await syncApi.moveOut(to, code || null);
    const left = leftBehind ? ` Some files are still in ${app.shorten(leftBehind)}.` : "";
    const next = failure
      ? `It does not sync yet. ${app.shorten(failure)}`
      : "Settings shows the code that your other computers need.";
    const note = `The memory folder is now ${app.shorten(to)}.${left} ${next}`;
    await app.refresh();
    await pointToolsAt(to, from, "Tell your tools where it is", note);
  }
</script>

{#if cloud}
  <Notice tone="warn" title="The memory folder is inside {cloud.service}">
    <p>When two computers use it there, memories can be lost.</p>
    {#snippet actions()}<button onclick={review}>Move it out…</button>{/snippet}
  </Notice>
{/if}

{#if plan}
  {const step = $derived(plan)}
  <Dialog
    title="Move it out of {step.service}?"
    confirm={step.offer ? "Move and sync" : "Move"}
    ready={!step.offer?.needsCode || code.trim() !== ""}
    submit={() => moveOut(step)}
    close={() => (plan = null)}
  >
    {#if step.isThere}
      <p>
        Everything in {app.shorten(step.from)} goes to {app.shorten(step.to)}. {step.service} then takes
        the old folder off your other computers, so press the same button on each.
      </p>
    {:else}
      <p>
        Nothing is in {app.shorten(step.from)}. The memory folder becomes {app.shorten(step.to)}.
      </p>
    {/if}
    {#if step.offer}
      <p>
        Your computers pass on their changes through {app.shorten(step.offer.folder)}.
        {#if step.offer.others > 0}The memories that are there already come in.{/if}
      </p>
      <p>{step.offer.readable}</p>
      {#if step.offer.needsCode}<CodeField bind:code />{/if}
    {/if}
    {#if app.connections.length > 0}
      <p class="caption">You then review the change to your tools.</p>
    {/if}
  </Dialog>
{/if}
