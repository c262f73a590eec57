// Prompts and memories that are not in English.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { StoreHome } from "../store/helpers.mjs";
import { installModel, mirror, modelSource } from "../support/model.mjs";
import { BY_MEANING, MODEL, paths, VECTORS, withAllergy } from "./helpers.mjs";

const ABROAD = ["Darf ich Erdnüsse essen?", "¿A qué soy alérgico?", "我对花生过敏吗？"];

test("the multilingual model takes the English one's place, and gives it back", async (t) => {
  const [home, hub] = [installModel(withAllergy()), await mirror(t)];
  home.ok("index", "update");
  assert.deepEqual(
    ABROAD.flatMap((prompt) => home.given(prompt)),
    [],
  );
  assert.equal(home.ok("try", ABROAD[0]).isUnread, true);
  const refusal = home.refused("model", "install", "--multilingual", "--from", modelSource());
  assert.match(refusal.error, /no model.safetensors in/);

  const { data } = (await home.start(["model", "install", "--multilingual"], { env: hub.env }))
    .json;
  assert.deepEqual([data.state, data.multilingual], ["ready", true]);
  home.ok("index", "update");
  for (const prompt of ABROAD) assert.deepEqual(home.given(prompt), [home.allergy], prompt);
  assert.deepEqual(home.given("Wie hoch ist der Eiffelturm?"), []);
  assert.equal(home.ok("try", ABROAD[0]).isUnread, false);
  assert.ok(!home.exists(VECTORS) && !home.exists(`${MODEL}/english.weights`));
  assert.equal(home.ok("model", "install").multilingual, true);

  installModel(home).ok("index", "update");
  assert.deepEqual(home.given(BY_MEANING), [home.allergy]);
  assert.ok(!fs.readdirSync(home.at(MODEL)).some((name) => name.startsWith("multilingual")));
});

test("memories in another language call for the multilingual model", () => {
  const home = withAllergy();
  home.save("Gin", "I am allergic to gin.");
  assert.equal(home.ok("model", "status").memoriesNeedMultilingual, false);
  home.save("Baza", "Baza danych jest w Postgresie i nie ma repliki.");
  assert.equal(home.ok("model", "status").memoriesNeedMultilingual, true);
});

test("small talk gets nothing, in a language with a list of filler words or without", () => {
  for (const [fact, smallTalk, question] of [
    ["Baza danych to Postgres i nie ma repliki.", "nie, to nie to", "czy baza ma repliki?"],
    ["Клієнт не хоче, щоб це було англійською.", "ні, це не те", "клієнт хоче англійською?"],
    ["Müşteri bu belgeleri çok kısa istiyor.", "sağol, bu çok iyi", "müşteri belgeleri okur mu?"],
    ["Basis data itu tidak punya replika.", "tidak, bukan itu", "apa basis data punya replika?"],
    ["Nid yw hi yn hoffi coffi du.", "na, nid yw hi", "ydy hi yn hoffi coffi?"],
  ]) {
    const home = new StoreHome();
    const path = home.save(fact, fact);
    assert.deepEqual([paths(home.ask(smallTalk)), paths(home.ask(question))], [[], [path]], fact);
  }
});
