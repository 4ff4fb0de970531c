/** The verdict's card, in the same markup and words as templates/coach/_verdict.html. */

import { BoardView } from "../board/board-view.js";
import { byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @typedef {import("../engine/verdict.js").Verdict} Verdict */

/** @param {Verdict} verdict */
function sentence({ finding, figure }) {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(figure / 100);
  return {
    corner: gettext("Your biggest tile was in a corner for %(percent)s of your moves.", { percent }),
    room: gettext("About %(percent)s of your moves missed a chance to free a square.", { percent }),
    pairs: gettext("About %(percent)s of your moves missed a chance to line up a pair.", { percent }),
    zigzag: gettext("About %(percent)s of your moves put a tile out of order.", { percent }),
    chain: ngettext(
      "You broke up your row of big tiles %(count)s time.",
      "You broke up your row of big tiles %(count)s times.",
      figure,
    ),
    danger: ngettext(
      "%(count)s move risked game over when another was safer.",
      "%(count)s moves risked game over when another was safer.",
      figure,
    ),
    "last move": gettext("Your last move had a %(percent)s chance of ending the game.", { percent }),
    kept: gettext("You kept the habits. Even good play can lose."),
    short: gettext("This game was too short to judge your habits."),
    expert: gettext("You are past the lessons. Only experts get this far."),
  }[finding];
}

/** @param {number} number */
function lessonLink(number) {
  const titles = [
    gettext("A home corner"),
    gettext("Keep room"),
    gettext("Line up pairs"),
    gettext("Keep order"),
    gettext("Look for danger"),
  ];
  const textContent = gettext("Lesson %(number)s: %(title)s", { number, title: titles[number - 1] });
  return Object.assign(document.createElement("a"), { href: `/learn/${number}/`, textContent });
}

/** @param {import("../engine/verdict.js").Example} example */
function smallBoard({ move, cells, good, bad }) {
  const theme = byId("board").dataset.tiles ?? "";
  const board = Object.assign(document.createElement("div"), { className: "board", translate: false });
  board.setAttribute("role", "table");
  board.setAttribute("aria-label", gettext("Your board at move %(move)s", { move }));
  board.dataset.tiles = theme;
  const view = new BoardView(board, JSON.parse(byId("ladders").textContent ?? "")[theme]);
  view.show(cells);
  view.light(good, bad);
  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  frame.append(board);
  return frame;
}

/** @param {Verdict} verdict */
export function cardOf(verdict) {
  const card = Object.assign(document.createElement("div"), { className: "verdict-card" });
  card.append(Object.assign(document.createElement("p"), { textContent: sentence(verdict) }));
  if (verdict.lesson && verdict.example) card.append(lessonLink(verdict.lesson), smallBoard(verdict.example));
  return card;
}
