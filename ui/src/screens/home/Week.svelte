<!-- Whether the memory is helping, in three figures. -->
<script lang="ts">
  import type { Lately, Run } from "../../bindings";
  import { chatsOf } from "../../logic/chats";
  import { count } from "../../logic/words";

  const WEEK_MS = 7 * 24 * 3_600_000;

  let { lately, runs }: { lately: Lately; runs: Run[] } = $props();
  const chats = $derived(chatsOf(runs.filter(({ at }) => Date.now() - Date.parse(at) < WEEK_MS)));
  // The log is of limited length and can be cleared, so its figure says where it comes from.
  const figures = $derived([
    count(chats.length, "chat in Activity", "chats in Activity"),
    count(lately.used, "memory used", "memories used"),
    count(lately.learned, "memory saved", "memories saved"),
  ]);
</script>

<section class="card row" aria-label="The last seven days">
  <h2>The last seven days</h2>
  {#each figures as figure, at (at)}
    {const [number, ...words] = $derived(figure.split(" "))}
    <p class="caption"><strong>{number}</strong> {words.join(" ")}</p>
  {/each}
</section>

<style>
  section {
    grid-column: 1 / -1;
    align-items: baseline;
    justify-content: space-between;
    order: -1;
    column-gap: 24px;
  }

  @media (max-width: 860px) {
    h2 {
      flex-basis: 100%;
    }
  }

  strong {
    color: var(--text);
    font-size: 17px;
  }
</style>
