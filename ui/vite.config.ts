import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  // Building elements directly starts sooner than parsing them from HTML.
  plugins: [svelte({ compilerOptions: { fragments: "tree" } })],
  // The oldest web view that we run in is macOS 12.3's.
  build: { target: "safari15.4", modulePreload: false },
});
