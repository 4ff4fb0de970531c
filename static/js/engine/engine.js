/** The JavaScript version of games/engine. The same vectors test both. */

/**
 * @typedef {{cells: number[], score: number, moveCount: number, merges: number, bestMove: number,
 *   mostPairs: number}} State
 * @typedef {{state: State, points: number, sources: number[][], landed: number}} Step
 *   `sources` lists for each square where its tile came from: two squares for a merge.
 */

const STEP = 0x9e3779b9;

/** @param {number} x */
function mix(x) {
  const once = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Tile `n`: its value, and its draw for each square. @param {number} seed @param {number} n */
export function tile(seed, n) {
  const base = mix(mix(seed) ^ mix(n + STEP));
  return {
    value: mix(base) % 10 ? 2 : 4,
    draw: (/** @type {number} */ square) => mix(base + Math.imul(square + 1, STEP)),
  };
}

/** Put tile `n` on the board and return its square. @param {number[]} cells @param {number} seed @param {number} n */
function place(cells, seed, n) {
  const { value, draw } = tile(seed, n);
  let best = -1;
  cells.forEach((taken, square) => {
    if (!taken && (best < 0 || draw(square) < draw(best))) best = square;
  });
  cells[best] = value;
  return best;
}

/** @param {number[]} before @param {string} direction */
export function slide(before, direction) {
  const size = Math.sqrt(before.length);
  const [along, across] = "LR".includes(direction) ? [1, size] : [size, 1];
  const [edge, stride] = "LU".includes(direction) ? [0, along] : [(size - 1) * along, -along];
  const cells = before.map(() => 0);
  /** @type {number[][]} */
  const sources = [];
  let points = 0;
  let pairs = 0;
  for (let line = 0; line < size; line++) {
    const first = edge + line * across;
    let to = first - stride;
    let unpaired = 0;
    for (let i = 0, from = first; i < size; i++, from += stride) {
      const value = before[from];
      if (!value) continue;
      if (value === unpaired) {
        cells[to] = 2 * value;
        sources[to].push(from);
        points += 2 * value;
        pairs++;
        unpaired = 0;
      } else {
        to += stride;
        cells[to] = unpaired = value;
        sources[to] = [from];
      }
    }
  }
  return { cells, points, pairs, sources };
}

/** @param {number[]} cells */
export const isLocked = (cells) => cells.every(Boolean) && !slide(cells, "L").pairs && !slide(cells, "U").pairs;

/** @param {number} seed @param {number} size @returns {State} */
export function opening(seed, size) {
  const cells = Array(size * size).fill(0);
  place(cells, seed, 0);
  place(cells, seed, 1);
  return { cells, score: 0, moveCount: 0, merges: 0, bestMove: 0, mostPairs: 0 };
}

/**
 * Null if nothing changes. A game played elsewhere has a `given` square and value in place of the seed's tile.
 * @param {State} from @param {number} seed @param {string} direction @param {number[]} [given] @returns {Step?}
 */
export function move(from, seed, direction, given) {
  const { cells, points, pairs, sources } = slide(from.cells, direction);
  if (cells.every((value, square) => value === from.cells[square])) return null;
  if (given) cells[given[0]] = given[1];
  const landed = given ? given[0] : place(cells, seed, from.moveCount + 2);
  const state = {
    cells,
    score: from.score + points,
    moveCount: from.moveCount + 1,
    merges: from.merges + pairs,
    bestMove: Math.max(from.bestMove, points),
    mostPairs: Math.max(from.mostPairs, pairs),
  };
  return { state, points, sources, landed };
}
