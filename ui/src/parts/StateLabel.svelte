<!-- A state in words and as a shape, so never by colour alone. -->
<script lang="ts">
  import type { Tone } from "../logic/standing";
  import Icon from "./Icon.svelte";

  let { label, tone }: { label: string; tone: Tone | "busy" } = $props();
</script>

<span class="state {tone}">
  {#if tone === "busy"}<span class="spinner"></span>{:else if tone !== "quiet"}<Icon
      name={tone}
      size={15}
    />{/if}
  {label}
</span>

<style>
  .state {
    display: inline-flex;
    align-items: center;
    gap: 5px;
    color: var(--muted);
    font-size: var(--small);
  }
  .good {
    color: var(--good);
  }
  .warn {
    color: var(--warn);
  }
  .bad {
    color: var(--bad);
  }
  .info {
    color: var(--info);
  }
  .spinner {
    flex: none;
    width: 13px;
    height: 13px;
    margin: 1px;
    border: 1.5px solid var(--button-edge);
    border-top-color: var(--info);
    border-radius: 50%;
    animation: spin 0.9s steps(12) infinite;
  }
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
  @media (prefers-reduced-motion) {
    .spinner {
      animation: none;
    }
  }
</style>
