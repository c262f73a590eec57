<!-- What works for ChatGPT, which is searched for more than any tool and cannot be connected. -->
<script lang="ts">
  import { invoke } from "@tauri-apps/api/core";
  import CopyButton from "../../parts/CopyButton.svelte";
  import { app } from "../../state/app.svelte";

  let profile = $state<string>();

  void app.attempt(() => invoke<string>("profile_to_copy")).then((text) => (profile = text));
</script>

<section class="padded stack" aria-label="ChatGPT">
  <h2>ChatGPT</h2>
  <p>ChatGPT in a browser or on a phone cannot reach a memory that is on your computer.</p>
  <p>Its desktop app shares Codex’s settings, so connecting Codex should reach it.</p>
  <p>
    To tell it about you, copy your profile and paste it into ChatGPT’s custom instructions. To
    bring in what it knows, use Import with its list of memories or its data export.
  </p>
  {#if profile}
    <p class="caption profile">{profile}</p>
  {:else if profile === ""}
    <p class="caption">Your profile is empty. It holds the memories that apply to every chat.</p>
  {/if}
  <div class="buttons">
    <CopyButton text={profile || undefined} label="Copy my profile" />
    <button onclick={() => app.go("import")}>Import…</button>
  </div>
</section>

<style>
  section {
    gap: 8px;
  }
  .profile {
    max-height: 9em;
    overflow: hidden;
    white-space: pre-line;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
</style>
