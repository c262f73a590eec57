<!-- Says what the user's tools know that memhtml does not, and imports it in one click. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import { importer } from "./importer.svelte";
  import Outcome from "./Outcome.svelte";
  import Progress from "./Progress.svelte";
  import { knows, memories } from "./words";

  /** `invites` offers a look where the app may not take one unasked. */
  let { invites = false }: { invites?: boolean } = $props();

  // A look enters the folders of the user's projects, and macOS asks about each such place.
  const looksUnasked = !navigator.userAgent.includes("Macintosh");
  const look = () => looksUnasked && importer.look();
  const earlierOutcome = importer.outcome;
  const plan = $derived(importer.offer?.plan);
  const sources = $derived(
    (plan?.sources ?? []).filter(({ ticked }) => ticked > 0).sort((a, b) => b.ticked - a.ticked),
  );
  const total = $derived(sources.reduce((sum, { ticked }) => sum + ticked, 0));
  const [first, ...others] = $derived(sources.map((one) => knows(one, Boolean(plan?.known))));

  onMount(() => void look());
</script>

<svelte:window onfocus={look} />

{#if importer.progress}
  <Progress progress={importer.progress} />
{:else}
  {#if importer.outcome !== earlierOutcome}<Outcome undone={() => importer.look()} />{/if}
  {#if plan && first}
    <Notice tone="info" title={first}>
      {#if others.length > 0}<p>{others.join(". ")}.</p>{/if}
      <p>
        Import {total === 1 ? "it" : "them"}, and all your tools will know. The originals stay as
        they are, and passwords and keys are left out. Later notes come in by themselves, unless you
        switch that off under Import.
        {#if plan.unread.length > 0}{count(plan.unread.length, "file")} could not be read.{/if}
      </p>
      {#snippet actions()}
        <button onclick={() => importer.open()}>Look through them</button>
        <button class="primary" onclick={() => importer.importOffer()}>
          Import {memories(total)}
        </button>
      {/snippet}
    </Notice>
  {:else if invites && !looksUnasked && importer.outcome === earlierOutcome}
    <Notice tone="info" title="Your tools may already know things about you">
      <p>memhtml can look for their notes. macOS may ask about folders that hold your projects.</p>
      {#snippet actions()}
        <button onclick={() => importer.open()}>Look for them</button>
      {/snippet}
    </Notice>
  {/if}
{/if}
