<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon, { type IconName } from "./Icon.svelte";

  interface Props {
    icon: IconName;
    title: string;
    text: string;
    children?: Snippet;
  }
  let { icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span class="muted"><Icon name={icon} size={32} /></span>
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="buttons">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 4px;
    padding: 32px 16px;
    text-align: center;
  }
  p {
    max-width: 410px;
    font-size: var(--small);
    text-wrap: balance;
  }
  .buttons {
    justify-content: center;
    margin-top: 10px;
  }
</style>
