<script lang="ts">
  import { api } from "../../api";
  import type { Overview } from "../../bindings";
  import { listed } from "../../logic/words";

  import SwitchRow from "../../parts/SwitchRow.svelte";
  import { reviewHistoryOn, setPaused } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import ClearHistory from "./ClearHistory.svelte";

  let { overview }: { overview: Overview } = $props();
  const saved = $derived(overview.savedTools);
  const able = $derived(
    overview.tools.filter(
      ({ id, canCapture }) =>
        canCapture && app.connections.some(({ target }) => target.host === id),
    ),
  );
  const unsaved = $derived(able.map(({ name }) => name).filter((name) => !saved.includes(name)));

  const isOn = $derived(saved.length > 0 || overview.sharesHistory);

  const truth = $derived.by(() => {
    if (overview.sharesHistory)
      return "On: your tools’ chats are saved on this computer, and one tool can carry on from another.";
    if (saved.length > 0)
      return `On: chats in ${listed(saved)} are saved on this computer, so that your tools can search them.`;
    const next =
      able.length > 0
        ? "Switch it on to let your tools search past chats."
        : "No connected tool can keep one.";
    return `Off: no chat is saved. ${next}`;
  });

  function switchHistory(isWanted: boolean): Promise<unknown> {
    return isWanted ? reviewHistoryOn() : app.change(api.switchHistoryOff);
  }
</script>

<SwitchRow
  label="Keep a history of my chats"
  text={truth}
  on={isOn}
  disabled={!isOn && able.length === 0}
  change={switchHistory}
>
  {#if overview.storeExists}<ClearHistory />{/if}
</SwitchRow>
{#if isOn && !overview.sharesHistory}
  <div class="row">
    <p class="grow caption">Other tools’ earlier chats are not read, and none is handed over.</p>
    <button onclick={reviewHistoryOn}>Carry on in any tool…</button>
  </div>
{:else if isOn && unsaved.length > 0}
  <div class="row">
    <p class="grow caption">Chats in {listed(unsaved)} are not saved.</p>
    <button onclick={reviewHistoryOn}>Save those too…</button>
  </div>
{/if}
<SwitchRow
  label="Pause recall everywhere"
  text="While paused, no chat gets memories or is saved. Tools can still search if you ask."
  on={overview.everywhere.paused}
  change={(paused) => setPaused(null, paused)}
/>
