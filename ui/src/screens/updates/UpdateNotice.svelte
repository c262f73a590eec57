<!-- For Home, one at a time: how the last install went, a newer version, or leave to look for one. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import InstallButton from "./InstallButton.svelte";
  import { whatIsSent } from "./offer";
  import Offered from "./Offered.svelte";
  import { updates } from "./updates.svelte";
  import WhatIsNew from "./WhatIsNew.svelte";

  const status = $derived(updates.status);
  onMount(() => void updates.follow());
</script>

{#snippet dismiss()}<button onclick={() => updates.dismiss()}>OK</button>{/snippet}

{#if status?.outcome?.isRunning}
  {const { release, leftUndone } = $derived(status.outcome)}
  <Notice
    tone={leftUndone ? "warn" : "good"}
    title="memhtml was updated to {release.version}"
    actions={dismiss}
  >
    {#if leftUndone}
      <p>Not everything could be brought up to date. {app.shorten(leftUndone)}</p>
    {:else}
      <p>Restart any AI tool that is open, so that it uses this version too.</p>
    {/if}
    <WhatIsNew {release} />
  </Notice>
{:else if status?.outcome}
  <Notice
    tone="warn"
    title="This is not memhtml {status.outcome.release.version}"
    actions={dismiss}
  >
    <p>
      It is version {status.version}. Either the installer was stopped, or this is another copy of
      the app.
    </p>
  </Notice>
{:else if status?.offer && !status.isPutOff}
  {const offer = $derived(status.offer)}
  <Notice tone={updates.failure ? "warn" : "info"} title="memhtml {offer.version} is available">
    <Offered {offer} />
    {#snippet actions()}
      {#if !updates.task.progress}
        <button onclick={() => updates.dismiss(offer.version)}>Skip this version</button>
      {/if}
      <InstallButton />
    {/snippet}
  </Notice>
{:else if updates.isUnasked}
  <Notice tone="info" title="Look for updates once a day?">
    <p>{whatIsSent(status?.source)}</p>
    {#snippet actions()}
      <button onclick={() => updates.setDaily(false)}>Don’t look</button>
      <button onclick={() => updates.setDaily(true)}>Look once a day</button>
    {/snippet}
  </Notice>
{/if}
