<script lang="ts">
  import type { Overview } from "../../bindings";
  import LostStore from "../../parts/LostStore.svelte";
  import Leftovers from "../../parts/Leftovers.svelte";
  import Page from "../../parts/Page.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import MeaningSettings from "../meaning/MeaningSettings.svelte";
  import SyncSection from "../sync/SyncSection.svelte";
  import BackupRow from "../backup/BackupRow.svelte";
  import FolderRow from "../backup/FolderRow.svelte";
  import CloudNotice from "../sync/CloudNotice.svelte";
  import UpdateRows from "../updates/UpdateRows.svelte";
  import Leaving from "./Leaving.svelte";

  import Privacy from "./Privacy.svelte";

  let { overview }: { overview: Overview } = $props();
</script>

<Page title="Settings">
  <LostStore />
  <CloudNotice />
  <div class="settings">
    <Section title="Your memories">
      <FolderRow {overview} />
      <BackupRow {overview} />
    </Section>
    <Section title="Your chats">
      <Privacy {overview} />
      <MeaningSettings />
    </Section>
    <SyncSection />
    <Section title="This app">
      <UpdateRows />
      <Leaving />
    </Section>
    {#if app.connections.length === 0}<Leftovers />{/if}
  </div>
</Page>
