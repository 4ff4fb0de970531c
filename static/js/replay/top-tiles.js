/** Where a replay made each new top tile: marks under the slider, and a button for each. */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const MOST_SHOWN = 7;
const SMALLEST = 16;
/** The share of the slider that a mark's label needs. */
const LABEL_WIDTH = 0.13;

/** @typedef {import("./replay-positions.js").ReplayPositions} Positions */

/** The top tile never falls, so the move that made it is found by halving. @param {Positions} positions @param {number} tile */
function firstWith(positions, tile) {
  let [low, high] = [0, positions.moves.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (Math.max(...positions.at(middle).cells) >= tile) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The largest first. @param {Positions} positions */
export function newTopTiles(positions) {
  const [first, last] = [0, positions.moves.length].map((at) => Math.max(...positions.at(at).cells));
  const tiles = Array.from({ length: MOST_SHOWN }, (_, halvings) => last / 2 ** halvings);
  return tiles
    .filter((tile) => tile > first && tile >= SMALLEST)
    .map((tile) => ({ tile, at: firstWith(positions, tile) }));
}

/** @param {Positions} positions @param {import("../board/board-view.js").BoardView} view */
export function showTopTiles(positions, view) {
  let lastLabel = Infinity;
  for (const { tile, at } of newTopTiles(positions)) {
    const share = at / positions.moves.length;
    const mark = byId("top-tile-marks").appendChild(document.createElement("span"));
    mark.style.left = `${100 * share}%`;
    if (lastLabel - share >= LABEL_WIDTH) [mark.textContent, lastLabel] = [view.label(tile), share];
    byId("top-tiles").prepend(buttonFor(tile, at, view));
  }
}

/** @param {number} tile @param {number} at @param {import("../board/board-view.js").BoardView} view */
function buttonFor(tile, at, view) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "square" });
  button.title = gettext("The first %(tile)s, at move %(move)s", { tile: view.label(tile), move: at });
  button.setAttribute("aria-label", button.title);
  button.dataset.seek = `${at}`;
  button.appendChild(Object.assign(document.createElement("span"), { className: "spot" })).append(view.tile(tile));
  return button;
}
