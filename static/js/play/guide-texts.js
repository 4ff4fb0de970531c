/** What the guide says. Each reason is one sentence. */
import { Corner } from "../engine/corner.js";
import { slide } from "../engine/engine.js";
import { HOME_SQUARE } from "../engine/habits.js";
import { gettext } from "../lib/i18n.js";

/** @typedef {import("../engine/habits.js").Advice} Advice */

/** @param {string} corner */
const homeSquare = (corner) => new Corner(corner).square(HOME_SQUARE);

/** @param {number[]} cells @param {string} corner */
const isHome = (cells, corner) => cells[homeSquare(corner)] === Math.max(...cells);

/** Two sentences for before the first move. @param {string} corner @returns {[string, string]} */
export function welcome(corner) {
  /** @type {Record<string, string>} */
  const homes = {
    UL: gettext("Keep your biggest tile at the top left."),
    UR: gettext("Keep your biggest tile at the top right."),
    DL: gettext("Keep your biggest tile at the bottom left."),
    DR: gettext("Keep your biggest tile at the bottom right."),
  };
  return [homes[corner], gettext("The guide stops you before a bad move.")];
}

/** Why a move is held. @param {Advice} slip @param {number[]} cells @param {string} direction @param {string} corner */
export function whyHeld({ habit }, cells, direction, corner) {
  if (habit === "danger") return gettext("After that move, one new tile could end the game.");
  if (habit === "directions") return gettext("That pulls tiles away from your home row.");
  if (habit === "chain") return gettext("That breaks the order of your big tiles.");
  const home = homeSquare(corner);
  const leaves = isHome(cells, corner) && slide(cells, direction).sources[home]?.[0] !== home;
  return leaves
    ? gettext("That takes your biggest tile out of its corner.")
    : gettext("That leaves your biggest tile away from its corner.");
}

/** Why a move is suggested. @param {Advice} advice @param {number[]} cells @param {string} corner */
export function whySuggested({ habit }, cells, corner) {
  if (!habit) return gettext("No other move is better.");
  return {
    danger: gettext("Another move could end the game."),
    corner: isHome(cells, corner)
      ? gettext("It keeps your biggest tile in its corner.")
      : gettext("It puts your biggest tile in its corner."),
    directions: gettext("It keeps your tiles near home."),
    chain: gettext("It keeps your big tiles in order."),
    pairs: gettext("It lines up the best merges."),
    zigzag: gettext("It keeps your tiles in order of size."),
    room: gettext("It leaves the most squares free."),
  }[habit];
}
