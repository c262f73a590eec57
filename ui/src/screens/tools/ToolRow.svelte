<script lang="ts">
  import { api } from "../../api";
  import type { PlaceOverview } from "../../bindings";
  import { atMost, inheritedMode, MODE_PHRASES } from "../../logic/recall";
  import { type Standing, standingOf } from "../../logic/standing";
  import { isConnected, keyOf } from "../../logic/targets";
  import type { Wish } from "../../logic/wishes";
  import Icon from "../../parts/Icon.svelte";
  import Monogram from "../../parts/Monogram.svelte";
  import StateLabel from "../../parts/StateLabel.svelte";
  import { repair, takeOffer } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { checklist } from "../../state/checklist.svelte";
  import { later } from "../../state/later.svelte";

  let { wish, place, store }: { wish: Wish; place: PlaceOverview; store: string } = $props();
  const id = $props.id();
  const { status, barred, ticked, choices } = $derived(wish);
  const { host, profile } = $derived(status.target);
  /** Its recall here if it had no set-up for this project. It then works with or without a tick. */
  const inherited = $derived(
    place.project !== null && app.overview ? inheritedMode(app.overview.everywhere, host) : null,
  );
  const usual = $derived(
    app.connections.find(({ target }) => target.host === host && target.project === null),
  );
  const isInheriting = $derived(inherited !== null && !ticked && !wish.change);
  const standing = $derived.by((): Standing => {
    if (wish.change === "disconnect")
      return {
        label: inherited ? "Its set-up here will be removed" : "Will be disconnected",
        tone: "info",
      };
    if (isInheriting && usual) return standingOf(usual);
    return standingOf(status, calls.of(status.target) !== undefined);
  });
  /** The tick already says that a tool will be connected. */
  const isStateShown = $derived(wish.change !== "connect");
  const { offer } = $derived(standing);
  const limited = $derived(atMost(choices.mode, place.recallMode));
</script>

{#snippet name()}
  {status.name}
  {#if profile}<span class="caption profile">{app.shorten(profile)}</span>{/if}
{/snippet}

{#snippet stateInWords()}
  {#if inherited && isInheriting}
    {standing.label}. Recall {place.paused
      ? "is paused"
      : MODE_PHRASES[atMost(inherited, place.recallMode)]}.
  {:else if barred}
    {barred}
  {:else}
    {#if isStateShown}<StateLabel label={standing.label} tone={standing.tone} />{/if}
    {#if offer}
      <button class="link" onclick={() => takeOffer([status], offer)}>
        {offer.label}
      </button>
    {/if}
    {#if ticked && limited !== choices.mode}<span>
        This project allows recall {MODE_PHRASES[limited]}.
      </span>{/if}
    {#if choices.store !== store}
      <span>Its memories are in {app.shorten(choices.store)}.</span>
      <button class="link" onclick={() => repair([{ ...status, choices: { ...choices, store } }])}>
        Use the usual memory folder
      </button>
    {/if}
  {/if}

  {#if profile && !isConnected(status)}
    <button class="link" onclick={() => app.change(() => api.forgetProfile(host, profile))}>
      Remove from this list
    </button>
  {/if}
{/snippet}

<li class="row">
  <div class="grow tool">
    {#if inherited}<Icon
        name={standing.tone === "quiet" ? "good" : standing.tone}
        size={18}
      />{:else}<input
        {id}
        type="checkbox"
        checked={ticked}
        disabled={barred !== null}
        aria-describedby="{id}-state"
        onchange={(event) => checklist.tick(keyOf(status.target), event.currentTarget.checked)}
      />{/if}
    <Monogram name={status.name} />
    <div class="grow">
      {#if inherited}<div>{@render name()}</div>{:else}<label for={id}>{@render name()}</label>{/if}
      <p class="caption" id="{id}-state">
        {#if later.parts}{@render stateInWords()}{/if}
      </p>
    </div>
  </div>
  {#if later.parts && (ticked || (inherited && !barred))}
    <later.parts.RecallMode {wish} canInherit={inherited !== null} />
  {/if}
</li>

<style>
  li {
    align-content: start;
    padding-block: 8px;
  }
  .tool {
    display: flex;
    flex-basis: 230px;
    align-items: center;
    gap: 12px;
  }

  label {
    display: block;
  }

  .profile {
    margin-left: 4px;
  }
  p {
    display: flex;
    flex-wrap: wrap;
    column-gap: 5px;
  }
</style>
