<script lang="ts">
  import type { Overview } from "../../bindings";
  import LostStore from "../../parts/LostStore.svelte";
  import Page from "../../parts/Page.svelte";
  import Section from "../../parts/Section.svelte";
  import MeaningSection from "../meaning/MeaningSection.svelte";
  import SyncSection from "../sync/SyncSection.svelte";
  import BackupSection from "../backup/BackupSection.svelte";
  import MoveRow from "../backup/MoveRow.svelte";
  import CloudNotice from "../sync/CloudNotice.svelte";
  import Leaving from "./Leaving.svelte";
  import MemoryFolder from "../../parts/MemoryFolder.svelte";
  import Privacy from "./Privacy.svelte";

  let { overview }: { overview: Overview } = $props();
</script>

<Page title="Settings">
  <LostStore />
  <CloudNotice />
  <div class="settings">
    <Section title="Storage" note="Each memory is a plain file, in a folder that is yours.">
      <MemoryFolder {overview} />
      {#if overview.storeExists}<MoveRow {overview} />{/if}
    </Section>
    <Privacy {overview} />
    <MeaningSection canRemove />
    <SyncSection />
    <BackupSection {overview} />
    <Leaving />
  </div>
  <p class="caption">memhtml {overview.version}</p>
</Page>

<style>
  p {
    text-align: center;
  }
</style>
