<script lang="ts">
  import SwitchRow from "../../parts/SwitchRow.svelte";
  import { app } from "../../state/app.svelte";
  import { importApi } from "./api";

  let isOn = $state<boolean>();

  async function change(wanted: boolean | null): Promise<void> {
    isOn = (await app.attempt(() => importApi.follow(wanted))) ?? isOn;
  }

  void change(null);
</script>

{#if isOn !== undefined}
  <div class="card">
    <SwitchRow
      label="Keep up with my tools’ notes"
      text="Once you have imported from a tool, its new and rewritten notes come in when a chat starts."
      on={isOn}
      {change}
    />
  </div>
{/if}
