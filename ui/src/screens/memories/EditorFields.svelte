<script lang="ts">
  import type { Applies, TypedMemory } from "../../bindings";
  import { KINDS, reach } from "./names";
  import PlaceSelect from "./PlaceSelect.svelte";

  interface Props {
    typed: TypedMemory;
    type: (change: Partial<TypedMemory>) => void;
  }
  let { typed, type }: Props = $props();
  const PREFERENCE = "user_preference";
  const isTask = $derived(typed.kind === "task");

  // Outside a project, a preference and a memory for every chat are one thing.
  function place(applies: Applies): void {
    if (applies === "every-chat") type({ applies, kind: PREFERENCE });
    else if (applies === "when-relevant" && typed.kind === PREFERENCE)
      type({ applies, kind: "semantic" });
    else type({ applies });
  }

  function sort(kind: string): void {
    if (typeof typed.applies === "object") type({ kind });
    else type({ kind, applies: kind === PREFERENCE ? "every-chat" : "when-relevant" });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.currentTarget.form?.querySelector<HTMLElement>("button:not([type])")?.click();
  }
</script>

<textarea
  aria-label="What should your tools remember?"
  placeholder="What should your tools remember? Begin with one sentence that stands alone."
  value={typed.text}
  oninput={({ currentTarget }) => type({ text: currentTarget.value })}
  {onkeydown}
  {@attach (field) => field.focus()}></textarea>
<input
  type="text"
  aria-label="Title"
  placeholder="Title, if the first sentence will not do"
  value={typed.title}
  oninput={({ currentTarget }) => type({ title: currentTarget.value })}
/>
<div class="buttons">
  <PlaceSelect label="Applies" value={typed.applies} forTask={isTask} choose={place} />
  {#if !isTask}
    <select
      aria-label="Kind"
      value={typed.kind}
      onchange={({ currentTarget }) => sort(currentTarget.value)}
    >
      {#each Object.entries(KINDS).filter(([kind]) => kind !== "task") as [kind, name] (kind)}
        <option value={kind}>{name}</option>
      {/each}
    </select>
  {/if}
  <label class="caption">
    True until
    <input
      type="text"
      size="11"
      placeholder="YYYY-MM-DD"
      value={typed.until}
      oninput={({ currentTarget }) => type({ until: currentTarget.value.trim() })}
    />
  </label>
</div>
<p class="caption">{reach(typed.applies, typed.kind)}</p>

<style>
  textarea {
    flex: 1 0 96px;
    max-height: 240px;
    padding: 8px 10px;
    line-height: 1.5;
    resize: none;
  }
  p {
    margin-top: -4px;
  }
</style>
