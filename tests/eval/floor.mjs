// Fits one signal's floor to examples, and tells what the hook would then give.
import { fitLogistic } from "./logistic.mjs";

/** @typedef {import("./signals.mjs").Example} Example */
/** @typedef {import("./signals.mjs").Case} Case */
/** @typedef {Record<string, number>} Weights by feature */
/** @typedef {{ evidence: Weights, company: number, rivalry: number }} Rule see rank/floor.rs */
/** @typedef {{ uncued: Rule, cued: Rule }} Floor */
/** @typedef {Partial<Record<import("./signals.mjs").Signal, Floor>>} Floors */
/**
 * @typedef {object} Choices for one class of memories
 * @property {string} features
 * @property {number[]} silence the share of unrelated prompts that get nothing, alone and among 1,000
 * @property {number} company
 * @property {number} rivalry
 */
/** @typedef {{ signal: import("./signals.mjs").Signal, shared: string, uncued: Choices, cued: Choices }} Spec */

/**
 * What a prompt counts for. It should be answered only if it is related. An `absent` one asks for a
 * memory that the store lacks, and `wrong` is a related one's other candidates. These count for
 * little, since another memory often does bear on the prompt. Without those from `elsewhere`, or as
 * far `apart` as code is from a family, the fit would learn to answer whatever is not small talk.
 */
const WORTH = { related: 1, unrelated: 1, elsewhere: 0.7, apart: 0.7, absent: 0.15, wrong: 0.03 };
/** Without cues, the English model's right matches are weak ones, so prompts from elsewhere need more weight. */
const UNCUED_ELSEWHERE = 4.5;
const CLASSES = /** @type {const} */ (["uncued", "cued"]);
/** The hook's own limit. */
const LIMIT = 5;
const ENOUGH_WITH_A_WORD = 0.5;

/** @type {(it: Case, floors: Floors) => { margin: number, rule?: Rule, enough?: number }} */
function standing({ signal, isCued, sharesAWord, evidence }, floors) {
  const rule = floors[signal]?.[isCued ? "cued" : "uncued"];
  const weights = Object.entries(rule?.evidence ?? { bias: -Infinity });
  const margin = weights.reduce((sum, [name, it]) => sum + it * evidence[name], 0);
  return { rule, margin, enough: sharesAWord ? ENOUGH_WITH_A_WORD : Infinity };
}

/**
 * The same rule as `admitted` in the store's rank/floor.rs.
 * @param {Example} example
 * @param {Floors} floors
 */
export function given({ candidates }, floors) {
  const standings = candidates.map(({ cases }) =>
    cases
      .map((it) => standing(it, floors))
      .reduce((a, b) => (b.margin > a.margin ? b : a), { margin: -Infinity }),
  );
  const best = Math.max(0, ...standings.map(({ margin }) => margin));
  const earnsPlace = (/** @type {(typeof standings)[number]} */ { margin, rule, enough = 0 }) =>
    rule && best > 0 && margin >= Math.min(best, enough, rule.company + rule.rivalry * best);
  return candidates.filter((_, at) => earnsPlace(standings[at])).slice(0, LIMIT);
}

/**
 * @param {Example[]} examples of this signal
 * @param {Spec} spec
 * @returns {Floor}
 */
export function fit(examples, spec) {
  const { signal } = spec;
  const columns = [
    ...spec.shared.split(" ").map((name) => ({ name, classes: [...CLASSES] })),
    ...CLASSES.flatMap((of) =>
      `bias ${spec[of].features}`.split(" ").map((name) => ({ name, classes: [of] })),
    ),
  ];
  const rowsOf = (/** @type {Example["candidates"]} */ candidates) =>
    candidates
      .flatMap(({ cases }) => cases.filter((it) => it.signal === signal))
      .map((it) =>
        columns.map(({ name, classes }) =>
          classes.includes(CLASSES[Number(it.isCued)]) ? it.evidence[name] : 0,
        ),
      );
  const parts = examples.flatMap(({ group, cued, kind, candidates }) => {
    const peers = [group, cued, kind].join();
    const isHard = kind === "elsewhere" && cued === "none" && signal === "english";
    const worth = WORTH[kind] * (isHard ? UNCUED_ELSEWHERE : 1);
    if (kind !== "related") return [{ peers, label: false, worth, candidates }];
    const right = candidates.filter((it) => it.isRight);
    // In a conversation, what is said around the answer bears on the question too.
    const wrong = candidates.filter((it) => !it.isRight && !group.startsWith("conversation"));
    return [
      { peers, label: true, worth, candidates: right },
      { peers: `${peers}, wrong`, label: false, worth: WORTH.wrong, candidates: wrong },
    ];
  });
  // A large set counts for more than a small one, but not in proportion.
  const counts = new Map();
  for (const { peers } of parts) counts.set(peers, (counts.get(peers) ?? 0) + 1);
  const { weights } = fitLogistic(
    parts.map(({ peers, label, worth, candidates }) => ({
      rows: rowsOf(candidates),
      label,
      weight: (14 * worth) / Math.sqrt(counts.get(peers)),
    })),
  );

  const [uncued, cued] = CLASSES.map((of) => {
    const own = columns.flatMap(({ name, classes }, at) =>
      classes.includes(of) ? [[name, weights[at]]] : [],
    );
    const { silence, company, rivalry } = spec[of];
    const rule = { evidence: Object.fromEntries(own), company, rivalry };
    const pure = examples.filter(({ cued }) => cued === (of === "cued" ? "all" : "none"));
    return calibrated(rule, signal, pure, silence);
  });
  return { uncued, cued };
}

/**
 * Moves the bias and the weight of the store's size, so that both sizes of store are as silent as wanted.
 * @param {Rule} rule
 * @param {Spec["signal"]} signal
 * @param {Example[]} examples
 * @param {number[]} silence
 * @returns {Rule}
 */
function calibrated(rule, signal, examples, silence) {
  const floors = { [signal]: { uncued: rule, cued: rule } };
  const [small, large] = [/^\w+$/, /1,000$/].map((groups, at) => {
    const bags = examples
      .filter(({ kind, group }) => kind === "unrelated" && groups.test(group))
      .map(({ candidates }) => candidates.flatMap(({ cases }) => cases));
    const sizes = bags.flat().map(({ evidence }) => evidence.size);
    const bests = bags
      .map((cases) => Math.max(-1e9, ...cases.map((it) => standing(it, floors).margin)))
      .sort((a, b) => a - b);
    const size = sizes.reduce((a, b) => a + b) / sizes.length;
    return { size, bar: bests[Math.floor(silence[at] * bests.length)] };
  });
  const slope = (large.bar - small.bar) / (large.size - small.size);
  const { bias, size = 0 } = rule.evidence;
  const moved = { bias: bias - small.bar + slope * small.size, size: size - slope };
  return { ...rule, evidence: { ...rule.evidence, ...moved } };
}

/**
 * @param {Example[]} examples
 * @param {Floors} floors
 * @returns {string[]} a line for each group of stores
 */
export function report(examples, floors) {
  const nameOf = (/** @type {Example} */ { group, cued }) => `${group}, cues for ${cued}`;
  return [...new Set(examples.map(nameOf))].sort().map((name) => {
    const all = examples.filter((it) => nameOf(it) === name);
    /** @type {(kind: string, of: (it: Example) => number | boolean) => number} */
    const mean = (kind, of) => {
      const chosen = all.filter((it) => it.kind === kind);
      return chosen.reduce((sum, it) => sum + Number(of(it)), 0) / chosen.length;
    };
    const percent = (/** @type {number} */ share) => (100 * share).toFixed(0);
    const isSilent = (/** @type {Example} */ it) => given(it, floors).length === 0;
    const found = mean("related", (it) => given(it, floors).some(({ isRight }) => isRight));
    const wrong = mean("related", (it) => given(it, floors).filter((one) => !one.isRight).length);
    const nearMiss = mean("related", (it) =>
      isSilent({ ...it, candidates: it.candidates.filter(({ isRight }) => !isRight) }),
    );
    const silent = ["unrelated", "elsewhere", "apart"]
      .filter((kind) => all.some((it) => it.kind === kind))
      .map((kind) => `${percent(mean(kind, isSilent))}% ${kind}`);
    const quiet = [...silent, `${percent(nearMiss)}% near misses`].join(", ");
    return `${name}: finds ${percent(found)}%, ${wrong.toFixed(2)} wrong; silent on ${quiet}`;
  });
}
