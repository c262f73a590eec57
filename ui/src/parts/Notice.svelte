<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Tone } from "../logic/standing";
  import Icon from "./Icon.svelte";

  interface Props {
    tone: Tone;
    title?: string;
    children?: Snippet;
  }
  let { tone, title, children }: Props = $props();
</script>

<div class="notice {tone}">
  <Icon name={tone} size={18} />
  <div class="stack">
    {#if title}<strong>{title}</strong>{/if}
    {@render children?.()}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: 10px;
    padding: 12px 14px;
    border-radius: 9px;
    background: var(--info-wash);
    font-size: var(--small);
  }
  .stack {
    flex: 1;
    gap: 4px;
    min-width: 0;
  }
  .stack > :global(:not(p, strong, :first-child)) {
    margin-top: 6px;
  }
  .good {
    background: var(--good-wash);
  }
  .warn {
    background: var(--warn-wash);
  }
  .bad {
    background: var(--bad-wash);
  }
</style>
