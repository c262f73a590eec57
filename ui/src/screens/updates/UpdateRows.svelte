<!-- For Settings: this version, the next one, and the switch for the daily look. -->
<script lang="ts">
  import { onMount } from "svelte";
  import SwitchRow from "../../parts/SwitchRow.svelte";
  import InstallButton from "./InstallButton.svelte";
  import { whatIsSent } from "./offer";
  import Offered from "./Offered.svelte";
  import { updates } from "./updates.svelte";

  const { status, failure, latest } = $derived(updates);
  onMount(() => void updates.follow());
</script>

<div class="row" aria-busy={updates.isLooking || !(status ?? failure)}>
  <div class="grow">
    {#if status?.offer}
      <p>memhtml {status.offer.version} is available. You have {status.version}.</p>
      <div class="caption"><Offered offer={status.offer} /></div>
    {:else}
      <p>memhtml {status?.version}</p>
      <p class="caption" role="status">
        {#if failure}
          {failure.message} {failure.hint}
        {:else if status && !status.source}
          This build cannot update itself. Install a newer one the way that you got this one.
        {:else if latest === status?.version}
          This is the latest version.
        {:else if latest}
          The latest release, {latest}, is older than this version, so there is nothing to install.
        {/if}
      </p>
    {/if}
  </div>
  {#if status?.source && !updates.task.progress && (!status.offer || failure)}
    <button disabled={updates.isLooking} onclick={() => updates.look()}>Look for updates</button>
  {/if}
  {#if status?.offer}<InstallButton />{/if}
</div>
{#if status?.source}
  <SwitchRow
    label="Look for updates once a day"
    text={whatIsSent(status.source)}
    on={status.looksDaily === true}
    change={(isOn) => updates.setDaily(isOn)}
  />
{/if}
