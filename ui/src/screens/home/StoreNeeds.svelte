<!-- Warnings about the memory folder. Each loads by itself, and draws nothing unless it has news. -->
<script lang="ts">
  import { needs } from "../../state/needs.svelte";
  import CheckNotice from "../check/CheckNotice.svelte";
  import SyncNotice from "../sync/SyncNotice.svelte";

  /** Counting what is drawn keeps the badge equal to it, whichever feature drew it. */
  function tally(list: HTMLElement): () => void {
    const count = () => {
      needs.ofStore = list.querySelectorAll(".notice:is(.warn, .bad):not(dialog *)").length;
    };
    const observer = new MutationObserver(count);
    observer.observe(list, { childList: true, subtree: true });
    count();
    return () => observer.disconnect();
  }
</script>

<div {@attach tally}>
  <SyncNotice />
  <CheckNotice />
</div>
