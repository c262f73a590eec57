// Three hundred memories and a few chats, for a window to be judged by.
import path from "node:path";
import { startChat } from "../../tests/window/support/prompt.mjs";

/** @typedef {import("../../tests/support/home.mjs").Home} Home */
/** @typedef {[type: string, title: string, body: string]} Fact */

const PROJECTS = [
  "clients/north/api",
  "clients/south/api",
  "work/billing",
  "work/design-system",
  "work/mobile-app",
  "work/warehouse-stock-forecasting-service",
  "work/help-centre",
  "work/search",
  "hobby/allotment-planner",
  "hobby/choir-website",
  "hobby/料理ノート",
  "work/shop",
];

/** @type {Fact[]} */
const PERSONAL = [
  ["user_preference", "Writes in British English", "Documents and answers use British English."],
  ["user_preference", "Short answers first", "Give the answer first, and the reasoning after it."],
  ["user_preference", "Metric units", "Use metric units and the 24-hour clock."],
  ["semantic", "Travels by train", "Takes the train for any trip under six hours."],
  ["semantic", "Allergic to peanuts", "Has a peanut allergy, so recipes must leave them out."],
  ["semantic", "Works four days a week", "Does not work on Wednesdays."],
  ["procedural", "Invoices go out on Fridays", "Invoices go out on the last Friday of each month."],
  ["procedural", "Weekly review", "On Monday, clear the inbox, then pick three goals."],
  ["episodic", "Moved the dentist to March", "The check-up is now on 14 March at 09:30."],
  ["episodic", "Changed laptop", "Moved to a Linux laptop in the autumn, and kept the keyboard."],
  ["task", "Renew the passport", "The passport runs out in June."],
  ["task", "Send the tax return", "The tax return is due at the end of January."],
];

/** @type {(name: string, index: number) => Fact[]} */
function factsOf(name, index) {
  /** @type {(...options: string[]) => string} */
  const one = (...options) => options[index % options.length];
  const [database, day] = [one("Postgres 16", "SQLite", "MySQL 8"), one("Monday", "Thursday")];
  const [packages, tests] = [one("npm", "uv", "pnpm"), one("Vitest", "pytest", "Playwright")];
  const [branch, minutes] = [one("main", "develop"), 15 + 5 * index];
  return [
    ["semantic", `Data lives in ${database}`, `${name} keeps its data in ${database}.`],
    ["semantic", `Tokens last ${minutes} minutes`, `Access tokens last ${minutes} minutes.`],
    ["semantic", "Amounts are whole cents", "Money is stored as whole cents, never as a float."],
    ["semantic", "Times are stored in UTC", "Convert to the reader's zone only when showing one."],
    ["semantic", `Runs on port ${3000 + index}`, `Locally, ${name} is on port ${3000 + index}.`],
    ["semantic", "Uploads stop at 20 MB", "The proxy refuses a larger upload with status 413."],
    ["semantic", "Logs are kept for 30 days", "Older logs go to cold storage for a year."],
    ["semantic", "Flags are read at start-up", "A changed feature flag needs a restart."],
    ["semantic", "Supports two Safari versions", "Older browsers get a plain page that works."],
    ["procedural", `Tests run with ${tests}`, `Run ${tests} before each push.`],
    ["procedural", `Releases go out on ${day}s`, `Tag ${branch} on ${day} morning, and watch it.`],
    ["procedural", "Squash when merging", "Each pull request becomes one commit."],
    ["procedural", "Rolling back", "Redeploy the previous tag. Never reverse a migration."],
    ["procedural", "Seeding a local database", "Run the seed script, which takes a minute."],
    ["procedural", "Translations are pulled, not edited", "Edits to locale files are overwritten."],
    ["episodic", "The cache outage in May", "An expired certificate took the cache down."],
    ["episodic", "Dropped GraphQL", "It doubled the code for three screens, so it was removed."],
    ["episodic", "Why the nightly import is slow", "It reads a row at a time. Batching halved it."],
    ["error_pattern", "A flaky checkout test", "It fails near midnight, as it reads the clock."],
    ["error_pattern", "Out of memory in the build", "Source maps need 4 GB, so leave them out."],
    ["semantic", "Email goes through a queue", "Nothing sends email inside a request."],
    ["procedural", "Migrations run before a deploy", "Run the migrations before each deploy."],
    ["semantic", `Staging deploys from ${branch}`, `Each merge to ${branch} deploys to staging.`],
    ["procedural", `${name} uses ${packages}`, `Install the packages of ${name} with ${packages}.`],
  ];
}

/** @type {(home: Home, facts: Fact[], cwd: string, workspace?: string) => void} */
function save(home, facts, cwd, workspace) {
  const lines = facts.map(([type, title, body]) => ({ op: "write", type, title, body, workspace }));
  const input = lines.map((line) => JSON.stringify(line)).join("\n");
  const { code, stdout } = home.run(["apply"], { cwd, input });
  if (code !== 0) throw new Error(stdout);
}

/** @type {(home: Home) => void} */
export function liveIn(home) {
  const newest = [];
  for (const [index, project] of PROJECTS.entries()) {
    const [name, cwd] = [path.basename(project), home.project(project)];
    const facts = factsOf(name, index);
    const last = facts.splice(index % 2 ? -1 - (index % 7) : index, 1);
    save(home, facts, cwd, name);
    newest.push(() => save(home, last, cwd, name));
  }
  save(home, PERSONAL, home.path);
  for (const saveIt of newest) saveIt();
  for (const [host, project, ...prompts] of [
    ["claude", "", "thanks"],
    ["claude", "work/billing", "Why is the nightly import slow?"],
    ["gemini", "clients/south/api", "How long do access tokens last?"],
    ["claude", "clients/north/api", "Run the migrations and deploy to staging", "ok"],
    ["cursor", "work/shop", "Install the packages"],
  ]) {
    startChat(home, host, home.at(project), prompts);
  }
}

/** Gives Home several things to ask for at once. @type {(home: Home) => void} */
export function makeTrouble(home) {
  home.write(".claude/settings.json", "{}\n");
  home.write("memhtml/areas/inbox/torn.html", "<<<<<<< HEAD\n");
  const secret = "The staging password is DB_PASSWORD=k9Xq2LmZp7Rt4Vw";
  const fact = ["--title", "Staging login", "--type", "semantic", "--claim", secret];
  home.ok("write", ...fact, "--allow-secret");
  save(home, [["semantic", "Home town", "I live in Gothenburg."]], home.path);
  save(home, [["semantic", "New home town", "I live in Malmö now."]], home.path);
  save(home, [["semantic", "Old bucket", "Backups went to tape."]], home.path, "old-notes");
}
