import { expect, test } from "vitest";
import type { Check } from "../bindings";
import { connected } from "./fixtures";
import { needsOf } from "./needs";

test("connections with the same fault share one need", () => {
  const [one, two] = [connected({ outdated: true }), connected({ outdated: true, name: "Two" })];
  const erased = connected({ missing: ["/file"] });
  expect(needsOf([one, erased, connected(), two], () => [])).toMatchObject([
    { offer: { label: "Bring up to date" }, statuses: [one, two] },
    { offer: { label: "Repair" }, statuses: [erased] },
  ]);
});

test("a failed check is a need, unless another notice already mends it", () => {
  const check = { name: "store", detail: "Nothing can be saved.", suggestions: [], fix: null };
  const checks = (): Check[] => [{ ...check, ok: false, status: "fail" }];
  expect(needsOf([connected()], checks)).toMatchObject([{ offer: { opens: "health" } }]);
  expect(needsOf([connected({ storeMissing: true })], checks)).toEqual([]);
});
