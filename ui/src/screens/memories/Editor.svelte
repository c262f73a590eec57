<!-- Adds a memory, or edits the one at `path`. Every keystroke goes into its draft. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import { asFailure, type Failure } from "../../api";
  import type { TypedMemory } from "../../bindings";
  import Notice from "../../parts/Notice.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import { app } from "../../state/app.svelte";
  import { credentialsIn } from "../purge/api";
  import CredentialQuestion from "../purge/CredentialQuestion.svelte";
  import { save } from "./actions.svelte";
  import { api } from "./api";
  import Brief from "./Brief.svelte";
  import { drafts, NEW } from "./drafts.svelte";
  import EditorFields from "./EditorFields.svelte";
  import { appliesOf } from "./names";
  import { opened } from "./opened.svelte";
  import type { Row } from "./search";
  import { shelf } from "./shelf.svelte";
  import { view } from "./view.svelte";

  let { path, leave }: { path: string; leave: () => unknown } = $props();
  const row = $derived(shelf.rows?.get(path));
  const whole = opened(() => row);
  const inProject = untrack(() => /^project:(.+)/.exec(view.place)?.[1]);
  const stored = $derived.by((): TypedMemory | null => {
    const applies = inProject ? { project: inProject } : "when-relevant";
    if (!row) return { title: "", text: "", kind: "semantic", applies, until: "", revision: null };
    if (!whole.memory) return null;
    const { title, text, revision } = whole.memory;
    return {
      title: title ?? "",
      text,
      kind: row.kind,
      applies: appliesOf(row),
      until: row.validUntil?.slice(0, 10) ?? "",
      revision,
    };
  });
  const typed = $derived(drafts.of(path) ?? stored);
  const isOvertaken = $derived(row && stored && typed && typed.revision !== stored.revision);

  let answers = $state<HTMLElement>();
  let resembling = $state.raw<Row[]>([]);
  let failure = $state.raw<Failure | null>(null);
  let secret = $state.raw<{ kinds: string[]; finish: (keep: boolean) => Promise<void> }>();
  let isWorking = $state(false);

  function type(change: Partial<TypedMemory>): void {
    if (!typed) return;
    const next = { ...typed, ...change };
    [resembling, failure, secret] = [[], null, undefined];
    drafts.keep(path, JSON.stringify(next) === JSON.stringify(stored) ? null : next);
  }

  async function working(job: () => Promise<void>): Promise<void> {
    if (isWorking) return;
    [isWorking, failure] = [true, null];
    await job().catch((error) => (failure = asFailure(error)));
    isWorking = false;
    await tick();
    if (failure || secret || resembling.length > 0) answers?.scrollIntoView();
  }

  async function store(target: string, memory: TypedMemory, verb: string): Promise<void> {
    const key = path;
    const kinds = await credentialsIn(memory.text, memory.title);
    const finish = async (keep: boolean) => {
      const saved = await save(target, memory, keep, verb);
      drafts.keep(key, null);
      view.close();
      view.reveal(saved);
    };
    if (kinds.length > 0) secret = { kinds, finish };
    else await finish(false);
  }

  function answerSecret(keep: boolean): void {
    const finish = secret?.finish;
    secret = undefined;
    if (finish) void working(() => finish(keep));
  }

  function backToText(): void {
    secret = undefined;
    answers?.closest("form")?.querySelector("textarea")?.focus();
  }

  async function submit(): Promise<void> {
    if (!typed?.text.trim()) return;
    if (row) return store(path, { ...typed, revision: stored?.revision ?? null }, "Saved.");
    if (resembling.length === 0) {
      const project = typeof typed.applies === "object" ? typed.applies.project : null;
      const paths = await api.resembling(typed.text, project);
      if (paths.length > 0) await shelf.refresh();
      resembling = shelf.at(paths);
      if (resembling.length > 0) return;
    }
    await store(NEW, typed, "Added.");
  }

  /** What was left as it came is taken from the memory that is replaced. */
  async function replace(old: Row): Promise<void> {
    if (!typed) return;
    const applies = typed.applies === "when-relevant" ? appliesOf(old) : typed.applies;
    const kind = typed.kind === "semantic" ? old.kind : typed.kind;
    await store(old.path, { ...typed, applies, kind, revision: null }, "Replaced.");
  }

  function discard(): void {
    const [key, draft] = [path, drafts.of(path)];
    drafts.keep(key, null);
    const run = () => {
      drafts.keep(key, draft);
      view.open({ edit: key });
    };
    if (draft) app.tell("Discarded what you typed.", { label: "Undo", run });
    leave();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void working(submit);
  }
</script>

<h2>{row ? "Edit this memory" : "Add a memory"}</h2>
{#if whole.failure}<ProblemNotice problem={whole.failure} />{/if}
{#if typed}
  <form aria-busy={isWorking} {onsubmit} onfocusout={() => drafts.write()}>
    <EditorFields {typed} {type} />
    {#if whole.memory?.fragile.length}
      <p class="caption">
        It has formatting that cannot be shown here. A part that you change becomes plain text, and
        the rest keeps its formatting.
      </p>
    {/if}
    <div class="stack" role="status" bind:this={answers}>
      {#if path !== NEW && !row}
        <Notice tone="warn" title="It was moved or forgotten while you were editing">
          <p>What you typed can be added as a new memory.</p>
        </Notice>
      {:else if isOvertaken}
        <Notice tone="warn" title="It was changed while you were editing">
          <p>Its versions will keep this, which it says now:</p>
          <p class="printout">{stored?.text}</p>
        </Notice>
      {:else if failure}
        <ProblemNotice problem={failure} />
      {/if}
      {#if secret}
        <CredentialQuestion
          kinds={secret.kinds}
          onkeep={() => answerSecret(true)}
          onremove={() => answerSecret(false)}
          oncancel={backToText}
        />
      {:else if resembling.length > 0}
        <strong>Does it replace one that you have?</strong>
        {#each resembling as old (old.path)}
          <Brief row={old}>
            <button type="button" class="primary" onclick={() => working(() => replace(old))}>
              Replace this one
            </button>
          </Brief>
        {/each}
      {/if}
    </div>
    <div class={["buttons finish", { asking: secret }]}>
      <button class={{ primary: resembling.length === 0 }} disabled={typed.text.trim() === ""}>
        {#if row}{isOvertaken ? "Save mine over it" : "Save"}
        {:else}{resembling.length > 0 ? "Add as a new one" : "Add"}{/if}
      </button>
      <button type="button" onclick={discard}>{drafts.of(path) ? "Discard" : "Cancel"}</button>
    </div>
  </form>
{/if}

<style>
  form {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: 10px;
  }
  .finish {
    position: sticky;
    bottom: calc(-1 * var(--pane-padding));
    margin: -10px -4px calc(-1 * var(--pane-padding));
    padding: 10px 4px 14px;
    background: var(--card);
  }
  .asking {
    display: none;
  }
</style>
