/** The elements that show a run's times. */
import { gettext } from "../lib/i18n.js";
import { duration, timeGap } from "./stopwatch.js";

/**
 * @typedef {import("../sync/journal.js").Split} Split
 * @typedef {import("../board/board-view.js").BoardView} BoardView
 */

/** @param {string} tag @param {object} fields @param {(Node | string)[]} children */
export function element(tag, fields, ...children) {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

/** @param {Split} split */
const hasGap = ([, , toBeat]) => typeof toBeat === "number";

/** @param {string} tag @param {Split} split */
function gapIn(tag, [, time, toBeat]) {
  if (typeof toBeat !== "number") return element(tag, {}, "–");
  return element(tag, { className: time < toBeat ? "ahead" : "" }, timeGap(time - toBeat));
}

/** @param {Split} split @param {BoardView} view */
export function splitLine(split, view) {
  const gap = hasGap(split) ? [" ", gapIn("span", split)] : [];
  return [element("b", {}, view.label(split[0])), ` ${duration(split[1])}`, ...gap];
}

/** @param {Split[]} splits @param {BoardView} view */
function splitsTable(splits, view) {
  const columns = splits.some(hasGap) ? 3 : 2;
  const row = (/** @type {Node[]} */ cells) => element("tr", {}, ...cells.slice(0, columns));
  const names = [gettext("Tile"), gettext("Time"), gettext("Against your best")];
  const head = row(names.map((name) => element("th", { scope: "col" }, name)));
  const rows = splits.map((split) => {
    const tile = element("th", { scope: "row" }, view.label(split[0]));
    return row([tile, element("td", {}, duration(split[1])), gapIn("td", split)]);
  });
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
}

/** The same card as templates/play/_times.html. @param {import("../sync/journal.js").Times} times @param {BoardView} view */
export function timesCard({ total, splits }, view) {
  const name = gettext("Playing time");
  const heading = element("div", { className: "row" }, element("h2", {}, name), element("strong", {}, duration(total)));
  const table = splits.length ? [splitsTable(splits, view)] : [];
  return element("section", { className: "card stack times", ariaLabel: name }, heading, ...table);
}
