// A real AI tool in a scratch home, with no network but a scripted model.
import assert from "node:assert/strict";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

import { BINARY, CANARY, Home } from "../support/home.mjs";
import { offline, tool } from "../support/tools.mjs";

const WITH_MODEL = fileURLToPath(new URL("with-model", import.meta.url));

export const MODEL = "http://127.0.0.1:8099";
export const PROMPT = "how do Zanzibar deploys treat the quokka queue?";
export const REPLY = "The wombat ledger settles afterwards.";
const FACT = { title: "Platypus builds", body: "Platypus builds need two cores." };

export const count = (text, part) => text.split(part).length - 1;

export class Agent {
  /** `name` is a test tool, `args` makes its arguments from a prompt, and `files` fill the home. */
  constructor(name, { args, env = {}, files = {}, homeName }) {
    this.tool = tool(name);
    this.args = args;
    this.env = env;
    this.home = new Home(files, homeName).remember();
    this.project = this.home.project("app");
  }

  install(...args) {
    return this.home.ok("integrations", "install", ...args);
  }

  /** The doctor's rows by name. */
  doctor(...args) {
    const [{ checks }] = this.home.ok("integrations", "doctor", ...args).hosts;
    return Object.fromEntries(checks.map((check) => [check.name, check]));
  }

  /** Runs a program offline, in the project. */
  spawn(command, { env, path = this.tool.path, ...options } = {}) {
    const variables = Object.entries({ ...this.env, ...env }).map((pair) => pair.join("="));
    return this.home.spawn(offline, [this.home.path, ...variables, ...command], {
      cwd: this.project,
      env: { PATH: path },
      timeout: 300_000,
      ...options,
    });
  }

  /** The tool's `PATH` with our program on it, as a teammate who uses memhtml has. */
  pathWithProgram() {
    this.home.write("bin/", "");
    fs.symlinkSync(BINARY, this.home.at("bin/memhtml"));
    return `${this.home.at("bin")}:${this.tool.path}`;
  }

  /** Runs one of the tool's own commands, which must succeed. */
  command(args, options) {
    const done = this.spawn([this.tool.program, ...args], options);
    assert.equal(done.code, 0, done.stdout + done.stderr);
    return done;
  }

  /** Runs a turn in which the model `calls` a tool by name and arguments and then `writes`, and returns the text of each request that put the prompt to the model. */
  turn({ prompt = PROMPT, writes = false, calls, more = [], wrapper = [], ...options } = {}) {
    fs.rmSync(this.home.at("requests.jsonl"), { force: true });
    const call = [calls, writes && ["memory_write", { ...FACT, memory_type: "semantic" }]]
      .filter((call) => call?.length)
      .flatMap(([name, args]) => ["--tool", name, "--tool-args", JSON.stringify(args)]);
    const command = [...wrapper, this.tool.program, ...this.args(prompt), ...more];
    const done = this.spawn([WITH_MODEL, "--reply", REPLY, ...call, "--", ...command], options);
    this.said = done.stdout + done.stderr;
    assert.equal(done.code, 0, this.said);
    assert.ok(this.home.exists("requests.jsonl"), `the model was never asked: ${this.said}`);
    const requests = this.home
      .read("requests.jsonl")
      .split("\n")
      .filter((line) => line.includes(prompt))
      .map((line) => JSON.parse(line))
      // A request with no tools asks for a title, or the like. Codex may list them as input.
      .filter(({ api, body }) => api && (body.tools?.length || body.input?.[0]?.tools))
      .map(({ body }) => JSON.stringify(body));
    assert.ok(requests.length > 0, `the prompt never reached the model: ${this.said}`);
    return requests;
  }

  /** Runs a turn that the model refuses with a 429. */
  limitedTurn(prompt, { more = [], ...options } = {}) {
    const command = [this.tool.program, ...this.args(prompt), ...more];
    const done = this.spawn([WITH_MODEL, "--limited", "--", ...command], options);
    assert.match(done.stdout + done.stderr, /429|limit/i);
  }

  /** A turn from before memhtml was connected is read from the tool's own files. */
  assertEarlierChatRead(host) {
    this.turn();
    this.home.ok("settings", "--history", "on");
    assert.equal(this.home.ok("trace", "index").filesFailed, 0);
    this.assertCaptured();
    const [{ tool, cwd, matchedAnswer }] = this.home.ok("trace", "search", "wombat").sessions;
    assert.deepEqual([tool, cwd, matchedAnswer], [host, this.project, REPLY]);
  }

  /** A model that runs our program in its shell, with no flag, finds only its own project's memory. */
  assertShellKeepsToProject(shell, field, more = []) {
    for (const [cwd, bird] of [
      [this.project, "egret"],
      [this.home.project("other"), "heron"],
    ]) {
      const fact = ["--title", "Mascot", "--type", "semantic", "--claim", `The mascot: ${bird}.`];
      assert.equal(this.home.run(["write", ...fact, "--for-chat"], { cwd }).code, 0);
    }
    assert.equal(this.home.ok("search", "mascot").hits.length, 2);
    const calls = [shell, { [field]: `${BINARY} search mascot`, description: "Search" }];
    const sent = this.turn({ calls, more }).join("\n");
    assert.match(sent, /egret/);
    assert.doesNotMatch(sent, /heron/);
  }

  activity() {
    return this.home.ok("activity").entries.reverse();
  }

  assertGiven(requests, times = 1) {
    const why = JSON.stringify(this.activity(), null, 1);
    for (const request of requests) assert.equal(count(request, CANARY), times, why);
  }

  assertInstructed([request]) {
    assert.equal(count(request, "## Long-term memory (memhtml)"), 1);
  }

  /** The model has our tools from the first request, with no search for them. */
  assertToolsLoaded([request]) {
    const { tools } = JSON.parse(request);
    const loaded = tools.flatMap((tool) => tool.tools ?? tool.function ?? tool);
    const write = loaded.find(({ name }) => name?.endsWith("memory_write"));
    assert.ok(write && !write.defer_loading, loaded.map(({ name, type }) => name ?? type).join());
  }

  /** The scripted `memory_write` call is in the store's last commit. */
  assertWritten() {
    const { stdout } = this.home.spawn("git", ["-C", this.home.store, "show", "HEAD"]);
    assert.ok(stdout.includes(FACT.body), this.said);
  }

  /** The turn is in history once, and can be found by its prompt and by its answer. */
  assertCaptured() {
    for (const words of ["quokka", "wombat ledger"]) {
      const { sessions } = this.home.ok("trace", "search", words);
      assert.equal(sessions.length, 1, `${words}: ${JSON.stringify(this.activity(), null, 1)}`);
      assert.equal(sessions[0].promptCount, 1);
      assert.equal(sessions[0].firstPrompt.replaceAll('"', ""), PROMPT);
    }
  }

  /** One turn, in which a memory and the instructions arrive, a fact is written and the chat is saved. */
  assertFullTurn() {
    const requests = this.turn({ writes: true });
    this.assertGiven(requests);
    this.assertInstructed(requests);
    this.assertWritten();
    this.assertCaptured();
    // The tool's own record of that chat adds no second copy.
    this.home.ok("settings", "--history", "on");
    this.home.ok("trace", "index");
    this.assertCaptured();
  }

  /** Connected for the user and for a team's project, it runs both hooks and gets one copy. */
  assertGivenOnceByBoth(host, { approval, more }) {
    this.install(host);
    this.install(host, "--project", this.project, "--bare-command");
    if (approval) this.command(approval);
    const requests = this.turn({ path: this.pathWithProgram(), more });
    this.assertGiven(requests);
    this.assertToolsLoaded(requests);
    assert.equal(this.promptHooks(), 2);
  }

  /** How many of our hooks a prompt started. */
  promptHooks() {
    return this.activity().filter(({ event }) => event === "user-prompt-submit").length;
  }
}
