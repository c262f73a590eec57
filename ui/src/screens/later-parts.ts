// Everything that the first frame does without, as one file to load.
export { default as logo } from "../../../icons/64x64.png";
export { default as Screens } from "./Later.svelte";
export { default as Offers } from "./home/Offers.svelte";
export { default as StoreNeeds } from "./home/StoreNeeds.svelte";
export { default as Sharing } from "./tools/Sharing.svelte";
export { default as Lately } from "./home/Lately.svelte";
export { default as BelowTools } from "./tools/BelowTools.svelte";
export { default as ChatGpt } from "./tools/ChatGpt.svelte";
export { default as RecallMode } from "./tools/RecallMode.svelte";
export { default as ToolUse } from "./home/ToolUse.svelte";
