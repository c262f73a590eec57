import { expect, test } from "vitest";
import type { ProjectEntry } from "../bindings";
import { bareEntry, labelsOf } from "./projects";

function stored(label: string, folder: string): ProjectEntry {
  const row = { workspace: "api", name: "api", label, workspaces: ["api"], folders: [folder] };
  return {
    ...bareEntry(folder),
    stored: {
      ...row,
      remotes: [],
      memories: 1,
      archived: 0,
      owned: true,
      private: false,
      problem: null,
    },
  };
}

test("a label holds only as much of its path as sets it apart", () => {
  const folders = ["/a/src/api", "/b/src/api", "C:\\c\\api", "/a/web"];
  expect(labelsOf(folders.map(bareEntry))).toEqual(["a/src/api", "b/src/api", "c/api", "web"]);
});

test("a stored project keeps its label, and a folder of its name is set apart from it", () => {
  expect(labelsOf([stored("api", "/a/api"), bareEntry("/b/api")])).toEqual(["api", "b/api"]);
});
