import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/target/", "ui/dist/", "src-tauri/gen/", "**/fixtures/"]),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { ignores: ["ui/src/**"], languageOptions: { globals: globals.node } },
  // The window's tests send functions to run in the page.
  { files: ["ui/src/**", "tests/window/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
);
