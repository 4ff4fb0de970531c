/** A position's code, as in coach/positions/codes.py. */

export const LARGEST_TILE = 65536;

/** @param {number[]} cells */
export const codeOf = (cells) => cells.map((tile) => (tile ? Math.round(Math.log2(tile)) : 0).toString(36)).join("");

/** @param {string} code */
export const cellsOf = (code) => [...code].map((digit) => (digit === "0" ? 0 : 2 ** Number.parseInt(digit, 36)));
