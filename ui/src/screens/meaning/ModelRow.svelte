<!-- The model's state, with the one button that it calls for. -->
<script lang="ts">
  import { onMount, type Snippet } from "svelte";
  import { model } from "./model.svelte";
  import OtherLanguages from "./OtherLanguages.svelte";

  /** `children` comes after that button. */
  let { children }: { children?: Snippet } = $props();

  const percent = (share: number) => Math.floor(share * 100);
  const coverage = $derived(model.status?.vectorCoverage ?? 1);
  const isEnglishOnly = $derived(model.status?.state === "ready" && !model.status.multilingual);
  const verb = $derived.by(() => {
    if (model.failure) return "Try again";
    return model.status?.state === "damaged" ? "Download it again" : "Download the model";
  });

  onMount(() => void model.refresh());
  $effect(() => {
    if (coverage >= 1) return;
    const timer = setInterval(() => void model.refresh(), 3000);
    return () => clearInterval(timer);
  });
</script>

<div class="row">
  <div class="grow">
    {#if model.share !== null}
      <p>Downloading the language model: {percent(model.share)}% of {model.size}</p>
      <progress aria-label="Download" value={model.share}></progress>
    {:else if model.status}
      <p>Recall by meaning</p>
      <p class="caption">{model.status.summary}</p>
      {#if model.failure}
        <p role="alert">{model.failure.message} {model.failure.hint}</p>
      {:else if model.isMissing}
        <p class="caption">
          With it, asking about a car brings up “I drive a Volvo”. It reads {model.isMultilingual
            ? "many languages"
            : "English"}, is {model.size}, comes from {model.status.source}, and runs on this
          computer.
        </p>
      {:else if coverage < 1}
        <p class="caption">
          {percent(coverage)}% of your memories are prepared. The rest are found by their words
          meanwhile.
        </p>
      {:else if isEnglishOnly}
        <p class="caption">
          The model reads only English.
          {#if model.status.memoriesNeedMultilingual}
            Some of your memories are in another language, and are found by their words alone.
          {/if}
        </p>
      {:else if model.status.state === "ready"}
        <p class="caption">The model reads many languages.</p>
      {/if}
    {/if}
  </div>
  <div class="buttons">
    {#if model.share !== null}
      <button onclick={() => model.task.cancel()}>Cancel</button>
    {:else if model.isMissing}
      <button onclick={() => model.download()}>{verb}</button>
      {#if model.isMultilingual}
        <button onclick={() => model.download(false)}>English only ({model.sizeOf(false)})</button>
      {/if}
    {:else if isEnglishOnly}<OtherLanguages />{/if}
    {@render children?.()}
  </div>
</div>

<style>
  .grow {
    flex-basis: 260px;
    font-variant-numeric: tabular-nums;
  }

  progress {
    margin-top: 8px;
  }
</style>
