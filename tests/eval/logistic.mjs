// Logistic regression where an example is a bag of rows, and is judged by its best row.

/** @typedef {{ rows: number[][], label: boolean, weight: number }} Bag */

const ROUNDS = 30;

const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
  a.reduce((sum, x, at) => sum + x * b[at], 0);

/**
 * Newton's method, choosing each bag's best row again in each round. Each weight is drawn towards zero
 * in proportion to its feature's variance, so that units do not matter.
 * @param {Bag[]} bags
 * @returns {{ weights: number[], best: number[], loss: number }} `best` is each bag's weighed sum
 */
export function fitLogistic(bags) {
  const filled = bags.filter(({ rows }) => rows.length > 0);
  const every = filled.flatMap(({ rows }) => rows);
  const mean = (/** @type {(row: number[]) => number} */ of) =>
    every.reduce((sum, row) => sum + of(row), 0) / every.length;
  const pull = every[0].map(
    (_, at) => 1e-6 + mean((row) => row[at] ** 2) - mean((row) => row[at]) ** 2,
  );
  let weights = pull.map(() => 0);
  const bestOf = (/** @type {number[][]} */ rows) =>
    rows.reduce((a, b) => (dot(b, weights) > dot(a, weights) ? b : a));
  for (let round = 0; round < ROUNDS; round++) {
    // The curvature, with the slope as a last column.
    const system = pull.map((it, i) => [
      ...pull.map((_, j) => (i === j ? it : 0)),
      it * weights[i],
    ]);
    for (const { rows, label, weight } of filled) {
      const row = bestOf(rows);
      const chance = 1 / (1 + Math.exp(-dot(row, weights)));
      const terms = [...row.map((x) => x * chance * (1 - chance)), chance - Number(label)];
      row.forEach((x, i) => terms.forEach((term, j) => (system[i][j] += weight * x * term)));
    }
    const step = solve(system);
    weights = weights.map((it, at) => it - step[at] / 2);
  }
  const sumOf = (/** @type {Bag} */ { rows }) =>
    rows.length ? dot(bestOf(rows), weights) : -Infinity;
  const losses = filled.map(
    (bag) => bag.weight * Math.log1p(Math.exp(bag.label ? -sumOf(bag) : sumOf(bag))),
  );
  return { weights, best: bags.map(sumOf), loss: losses.reduce((a, b) => a + b) / filled.length };
}

/**
 * Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
 * @param {number[][]} system
 * @returns {number[]}
 */
function solve(system) {
  system.forEach((pivot, i) => {
    for (const row of system.filter((it) => it !== pivot)) {
      const factor = row[i] / pivot[i];
      pivot.forEach((x, j) => (row[j] -= factor * x));
    }
  });
  return system.map((row, i) => row[system.length] / row[i]);
}
