// Getting the language model, and what happens when it is not as it should be.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { test } from "node:test";

import { until } from "../store/helpers.mjs";
import { Home } from "../support/home.mjs";
import { installModel, mirror, modelSource } from "../support/model.mjs";
import { BY_MEANING, BY_WORDS, MODEL, withAllergy } from "./helpers.mjs";

const published = (name) => fs.readFileSync(`${modelSource()}/${name}`);
const state = (home) => home.ok("model", "status").state;

test("the model is installed, fills the vectors by itself, and is removed", async () => {
  const home = withAllergy();
  assert.deepEqual([state(home), home.given(BY_MEANING)], ["absent", []]);
  assert.equal(home.refused("index", "update", "--embed").code, "ERR_MODEL_UNAVAILABLE");
  home.ok("model", "install", "--from", modelSource());
  await until(() => home.ok("model", "status").vectorCoverage === 1, "no vectors were made");
  assert.deepEqual(home.given(BY_MEANING), [home.allergy]);
  assert.equal(home.ok("model", "remove").state, "absent");
  assert.ok(!home.exists(MODEL));
  assert.deepEqual([home.given(BY_MEANING), home.given(BY_WORDS)], [[], [home.allergy]]);
});

test("a folder may be bare or a hub's cache, and a wrong file is refused by name", () => {
  const network = published("onnx/model_quantized.onnx");
  const pieces = published("vocab.txt").toString().trimEnd().split("\n");
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  const home = new Home({
    "bare/model_quantized.onnx": network,
    "bare/vocab.txt": `${pieces.join("\r\n")}\r\n`,
    "cache/snapshots/1a/onnx/model_quantized.onnx": network,
    "cache/snapshots/1a/tokenizer.json": JSON.stringify({ model: { vocab } }),
    "cut/model_quantized.onnx": network.subarray(0, 1000),
    "empty/": "",
  });
  const refusal = (folder) => home.refused("model", "install", "--from", folder).error;
  assert.match(refusal("cut"), /cut\/model_quantized.onnx is not the file/);
  assert.match(refusal("empty"), /no model_quantized.onnx in/);
  assert.match(refusal("nowhere"), /nowhere: No such file/);
  assert.ok(!home.exists(MODEL));
  for (const folder of ["bare", "cache"]) {
    assert.equal(home.ok("model", "install", "--from", folder).state, "ready");
    home.ok("model", "remove");
  }
});

test("a download that fails or differs changes nothing, and a proxy is used", async (t) => {
  const [home, hub] = [new Home(), await mirror(t)];
  const install = async (env) => (await home.start(["model", "install"], { env })).json;
  assert.match((await install({})).error, /HF_HUB_OFFLINE/);
  for (const [send, cause] of [
    [(_, response) => response.writeHead(404).end(), /status 404/],
    [
      (bytes, response) => response.write(bytes.subarray(0, 999), () => response.destroy()),
      /not downloaded/,
    ],
    [
      (bytes, response) => response.end(bytes.fill(0, 5000, 5001).fill(1, 5001, 5002)),
      /checksum differs/,
    ],
  ]) {
    hub.send = send;
    assert.match((await install(hub.env)).error, cause);
    assert.ok(!home.exists(MODEL));
  }

  const tunnels = [];
  const proxy = http.createServer().on("connect", (request, client) => {
    tunnels.push(request.url);
    const onward = net.connect(new URL(hub.env.HF_ENDPOINT).port, "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .on("error", () => {})
      .pipe(onward.on("error", () => {}))
      .pipe(client);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  t.after(() => proxy.close());
  hub.send = (bytes, response) => response.end(bytes);
  const env = { ...hub.env, HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` };
  assert.equal((await install(env)).data.state, "ready");
  assert.equal(tunnels.length, 2);
});

test("a server is trusted only by the system's certificates, and its redirects are followed", async (t) => {
  const [home, hub] = [new Home(), await mirror(t)];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mirror";
  const extensions = ["subjectAltName=IP:127.0.0.1", "basicConstraints=critical,CA:FALSE"];
  const files = ["-keyout", "key.pem", "-out", "cert.pem"];
  const args = [...request.split(" "), ...files, ...extensions.flatMap((it) => ["-addext", it])];
  assert.equal(home.spawn("openssl", args).code, 0);
  const secure = https.createServer(
    { key: home.read("key.pem"), cert: home.read("cert.pem") },
    ({ url }, response) => response.writeHead(302, { location: hub.env.HF_ENDPOINT + url }).end(),
  );
  await new Promise((resolve) => secure.listen(0, "127.0.0.1", resolve));
  t.after(() => secure.close().closeAllConnections());
  const env = { ...hub.env, HF_ENDPOINT: `https://127.0.0.1:${secure.address().port}` };

  assert.match((await home.start(["model", "install"], { env })).json.error, /certificate/);
  assert.deepEqual(hub.asked, []);
  env.SSL_CERT_FILE = home.at("cert.pem");
  assert.equal((await home.start(["model", "install"], { env })).json.data.state, "ready");
});

test("connecting a tool downloads nothing", async (t) => {
  const [home, hub] = [new Home({ ".cursor/": "" }), await mirror(t)];
  assert.equal((await home.start(["integrations", "install", "cursor"], { env: hub.env })).code, 0);
  assert.deepEqual([hub.asked, state(home)], [[], "absent"]);
});

test("with any file damaged, recall goes by words and the status says so", () => {
  const home = installModel(withAllergy());
  home.ok("index", "update");
  const spoilers = [
    (file) => fs.truncateSync(file, fs.statSync(file).size >> 1),
    (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(255, 100, 140)),
  ];
  for (const name of fs.readdirSync(home.at(MODEL))) {
    const file = home.at(`${MODEL}/${name}`);
    const whole = fs.readFileSync(file);
    for (const spoil of spoilers) {
      spoil(file);
      assert.deepEqual([home.given(BY_MEANING), home.given(BY_WORDS)], [[], [home.allergy]], name);
      fs.writeFileSync(file, whole);
    }
  }
  assert.deepEqual(home.given(BY_MEANING), [home.allergy], "a restored copy is trusted again");

  fs.rmSync(home.at(`${MODEL}/english.weights`));
  assert.equal(state(home), "damaged");
  assert.equal(home.ok("search", "peanuts").degraded, true);
  home.write(".cursor/", "");
  home.ok("integrations", "install", "cursor");
  assert.match(home.run(["integrations", "doctor", "cursor"]).stdout, /language model is damaged/);
  assert.deepEqual(installModel(home).given(BY_MEANING), [home.allergy]);
});

test("a model from a newer memhtml is neither used nor replaced", () => {
  const home = new Home({ [`${MODEL}/manifest.json`]: '{"format":3}' });
  assert.equal(state(home), "newer");
  assert.match(home.refused("model", "install", "--from", modelSource()).error, /newer memhtml/);
  assert.equal(home.read(`${MODEL}/manifest.json`), '{"format":3}');
});
