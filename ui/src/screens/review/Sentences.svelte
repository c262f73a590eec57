<script lang="ts">
  import { app } from "../../state/app.svelte";

  let { sentences }: { sentences: string[] } = $props();
</script>

<ul>
  {#each sentences as sentence, index (index)}<li>{app.shorten(sentence)}</li>{/each}
</ul>

<style>
  ul {
    padding-left: 22px;
    list-style: disc;
  }
  li + li {
    margin-top: 3px;
  }
  li::marker {
    color: var(--muted);
  }
</style>
