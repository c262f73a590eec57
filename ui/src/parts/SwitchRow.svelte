<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    text?: string;
    on: boolean;
    disabled?: boolean;
    change: (on: boolean) => unknown;
    /** A button, ahead of the switch. */
    children?: Snippet;
  }
  let { label, text, on, disabled = false, change, children }: Props = $props();
  const id = $props.id();

  /** If the change fails, the switch goes back to the truth. */
  async function flip({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    await change(input.checked);
    input.checked = on;
  }
</script>

<div class="row">
  <div class="grow">
    <label for={id}>{label}</label>
    {#if text}<p class="caption" id="{id}-text">{text}</p>{/if}
  </div>
  {@render children?.()}
  <input
    {id}
    type="checkbox"
    role="switch"
    aria-describedby={text && `${id}-text`}
    checked={on}
    {disabled}
    onchange={flip}
  />
</div>
