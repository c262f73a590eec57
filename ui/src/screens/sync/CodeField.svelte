<script lang="ts">
  let { code = $bindable() }: { code: string } = $props();
</script>

<label class="stack">
  <span>Code</span>
  <input
    type="text"
    bind:value={code}
    placeholder="XXXX-XXXX-XXXX-XXXX-XXXX"
    autocomplete="off"
    spellcheck="false"
    maxlength="100"
  />
</label>
<p class="caption">
  On a computer that already syncs, open Settings. Under Other computers, choose the three dots,
  then “Show the code”.
</p>

<style>
  label {
    gap: 4px;
  }
  input {
    font-family: var(--mono);
    text-transform: uppercase;
  }
</style>
