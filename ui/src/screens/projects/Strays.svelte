<!-- What was saved in a private project and still applies elsewhere. -->
<script lang="ts">
  import { questions } from "../check/list.svelte";
  import Question from "../check/Question.svelte";

  let { workspace }: { workspace: string } = $props();
  const first = $derived(questions.shown.find(({ group }) => group === `saved-in ${workspace}`));

  questions.follow();
</script>

{#if first}{#key first.id}<Question question={first} />{/key}{/if}
