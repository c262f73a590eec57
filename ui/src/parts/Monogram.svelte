<script lang="ts">
  import { hueOf, monogram } from "../logic/words";

  let { name }: { name: string } = $props();
</script>

<span aria-hidden="true" data-letters={monogram(name)} style:--hue={hueOf(name)}></span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 8px;
    background: hsl(var(--hue) 44% 42%);
    color: white;
    font-size: 14px;
    font-weight: 600;
    white-space: nowrap;
  }
  span::before {
    content: attr(data-letters);
  }

  @media (max-width: 600px) {
    span {
      display: none;
    }
  }
</style>
