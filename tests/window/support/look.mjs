// What a screen shows, counted.

/** The names of the controls in the main part of the window that are drawn, in view or not. */
export function controls(app, within = "main") {
  return app.run(
    (within) =>
      [...document.querySelectorAll(`${within} :is(button, input, select, textarea, summary)`)]
        .filter((one) => one.getClientRects().length > 0)
        .filter((one) => !one.closest("details:not([open]) > :not(summary)"))
        .map((one) =>
          (one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).innerText).trim(),
        ),
    within,
  );
}

/** How many times the window's height the screen is. */
export function screens(app) {
  return app.run(() => document.querySelector("main > .scroll").scrollHeight / innerHeight);
}

export function warnings(app) {
  return app.run(() => document.querySelectorAll(".notice:is(.warn, .bad)").length);
}

const BANNED = [
  "Set up from documentation",
  "Tested with the real program",
  "Approve the hooks",
  "Not tied to a folder",
  "leaves this moment out",
  "<title>",
  "Standing orders",
  "in touch",
  "Storyline",
  "Precedent",
];
/** A word after a slash is part of a path, or is what the user must type in another program. */
const JARGON =
  /(?<![/.\w])(?:[Gg]it|[Hh]ooks?|[Hh]osts?|[Ss]kills?|[Ss]cope|[Rr]eceipts?|MCP|PATH)\b/;

/** The sentences on the screen that someone with no terminal would not follow, outside Details. */
export async function jargon(app) {
  const lines = await app.run(() => {
    const isDetails = (one) => !one.matches("details") || /^Details/.test(one.innerText.trim());
    const technical = [...document.querySelectorAll("details, pre, figure")].filter(isDetails);
    for (const one of technical) one.style.display = "none";
    const options = [...document.querySelectorAll("option")].map(({ text }) => text);
    const text = document.body.innerText;
    for (const one of technical) one.style.display = "";
    return [...text.split("\n"), ...options];
  });
  return lines.filter((line) => JARGON.test(line) || BANNED.some((words) => line.includes(words)));
}
