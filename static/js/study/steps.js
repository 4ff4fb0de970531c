/** Moves on a board that has no tile list. */
import { slide } from "../engine/engine.js";

/** @typedef {{cells: number[], step: import("../board/board-view.js").Movement}} Tried */

/** @param {number[]} cells @param {string} direction */
export const isOpen = (cells, direction) => slide(cells, direction).cells.join() !== cells.join();

/** An open move, and a new tile by chance. @param {number[]} cells @param {string} direction @returns {Tried} */
export function withRandomTile(cells, direction) {
  const slid = slide(cells, direction).cells;
  const free = freeSquares(slid);
  slid[free[Math.floor(Math.random() * free.length)]] = Math.random() < 0.1 ? 4 : 2;
  return leadingTo(cells, direction, slid);
}

/** How a move came to a known board. @param {number[]} cells @param {string} direction @param {number[]} after @returns {Tried} */
export function leadingTo(cells, direction, after) {
  const { cells: slid, sources } = slide(cells, direction);
  return { cells: after, step: { sources, landed: after.findIndex((tile, square) => tile !== slid[square]) } };
}

/** @param {number[]} cells */
export const freeSquares = (cells) => cells.flatMap((tile, square) => (tile ? [] : [square]));
