<script lang="ts">
  import StateLabel from "./StateLabel.svelte";

  let { label }: { label: string } = $props();
</script>

<p role="status"><StateLabel {label} tone="busy" /></p>

<style>
  /* Quick work ends before this shows, so that nothing flashes. */
  p {
    padding-block: 48px;
    text-align: center;
    animation: appear 0.25s step-end;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
