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
    font-size: var(--small);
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
