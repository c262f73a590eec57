<!-- The answer to "is it working?" in a line, above the notices of whatever needs the user. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Overview } from "../../bindings";
  import type { Tone } from "../../logic/standing";
  import { toolCount } from "../../logic/targets";
  import { count } from "../../logic/words";
  import Icon, { type IconName } from "../../parts/Icon.svelte";
  import { app } from "../../state/app.svelte";
  import { calls } from "../../state/calls.svelte";
  import { needs } from "../../state/needs.svelte";

  let { overview, children }: { overview: Overview; children: Snippet } = $props();
  const all = $derived(toolCount(app.connections) + calls.clients.length);
  const seen = $derived(
    toolCount(app.connections.filter(({ target }) => calls.of(target))) + calls.clients.length,
  );

  const tally = $derived.by(() => {
    if (needs.isBlocked) return "memhtml can’t work properly until you see to this.";
    if (all === 0) return "Connect your AI tools, and they share one memory.";
    if (seen === 0 && needs.number > 0) return "No tool has used memhtml yet.";
    if (seen === 0) return "Start a new chat in a connected tool, and tell it “remember that…”.";
    if (seen === all) return `${all === 1 ? "Your tool" : "Each of your tools"} has used memhtml.`;
    return `${seen} of your ${all} tools ${seen === 1 ? "has" : "have"} used memhtml so far.`;
  });

  const [tone, icon, title] = $derived.by((): [Tone, IconName, string] => {
    if (needs.number > 0)
      return ["warn", "warn", `${count(needs.number, "thing needs", "things need")} you`];
    if (all === 0) return ["info", "tools", "No tool is connected"];
    if (overview.everywhere.paused) return ["warn", "pause", "Paused"];
    if (seen > 0) return ["good", "good", "Your memory is working"];
    return ["info", "activity", "Ready for your first chat"];
  });
</script>

<section class="card" aria-label="Summary">
  <div class="row">
    <span class="picture {tone}"><Icon name={icon} size={26} /></span>
    <div class="grow" role="status">
      <h2>{title}</h2>
      <p class="caption">{tally}</p>
    </div>
    {#if app.connections.length > 0}
      <button onclick={() => app.go("health")}>Check health</button>
    {:else}
      <button class={{ primary: all === 0 }} onclick={() => app.go("tools")}>Choose tools</button>
    {/if}
  </div>
  {@render children()}
</section>

<style>
  .row {
    gap: 10px 16px;
    padding: 18px 16px;
  }
  h2 {
    font-size: 17px;
  }
  .picture {
    display: grid;
    place-items: center;
    width: 48px;
    height: 48px;
    border-radius: 50%;
    background: var(--info-wash);
    color: var(--info);
  }
  .good {
    background: var(--good-wash);
  }
  .warn {
    background: var(--warn-wash);
    color: var(--warn);
  }

  /* Several notices read as one list, and not as a pile of alarms. */
  section :global(.notice:not(dialog *)) {
    border-top: 1px solid var(--line);
    border-radius: 0;
    background: none;
    box-shadow: none;
  }

  @media (min-width: 821px) {
    section :global(.notice:not(dialog *) > .words) {
      gap: 31px;
      padding-left: 15px;
    }
  }
</style>
