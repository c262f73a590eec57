<script lang="ts">
  import { monogram } from "../logic/words";

  let { name }: { name: string } = $props();
</script>

<span aria-hidden="true" data-letters={monogram(name)}></span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 8px;
    background: var(--info-wash);
    color: var(--info);
    /* Three letters must fit in a wide font, such as DejaVu Sans. */
    font-size: 11px;
    font-weight: 600;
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
