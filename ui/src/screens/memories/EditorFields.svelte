<script lang="ts">
  import type { Applies, TypedMemory } from "../../bindings";
  import { reach } from "./names";
  import PlaceSelect from "./PlaceSelect.svelte";

  interface Props {
    typed: TypedMemory;
    type: (change: Partial<TypedMemory>) => void;
  }
  let { typed, type }: Props = $props();
  const id = $props.id();
  const PREFERENCE = "user_preference";
  const isTask = $derived(typed.kind === "task");

  // Outside a project, a preference and a memory for every chat are one thing.
  function place(applies: Applies): void {
    if (applies === "every-chat") type({ applies, kind: PREFERENCE });
    else if (applies === "when-relevant" && typed.kind === PREFERENCE)
      type({ applies, kind: "semantic" });
    else type({ applies });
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
<div class="fields">
  <span class="caption" aria-hidden="true">Applies</span>
  <PlaceSelect label="Applies" value={typed.applies} forTask={isTask} choose={place} />
  <p class="caption">{reach(typed.applies, typed.kind)}</p>
  <label class="caption" for={id}>True until</label>
  <input
    {id}
    type="text"
    placeholder="No end, or YYYY-MM-DD"
    value={typed.until}
    oninput={({ currentTarget }) => type({ until: currentTarget.value.trim() })}
  />
</div>

<style>
  textarea {
    flex: 1 0 96px;
    max-height: 200px;
    padding: 8px 10px;
    line-height: 1.5;
    resize: none;
  }
  .fields {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    align-items: center;
    gap: 6px 12px;
  }

  .fields p {
    grid-column: 2;
  }

  .fields input {
    max-width: 200px;
    font-size: var(--small);
  }
</style>
