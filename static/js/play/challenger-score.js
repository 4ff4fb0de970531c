/** In a challenge: the maker's score at the move that the board shows. The journal keeps it for a reload offline. */

import { byId, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isOfflinePage, journal } from "../sync/device.js";

/** @typedef {{run: string, name: string, final: number, gains: string}} Challenger `gains` are each move's points. */

const KEPT = 5;
const LONGEST_NAME = 9;
const figure = byId("pace");
const board = byId("board");

/** @returns {Challenger | undefined} */
function find() {
  const kept = journal.all("pace");
  if (isOfflinePage) return kept.find(({ run }) => run === byId("stage").dataset.run);
  const { run, name = "", final, gains = "" } = figure?.dataset ?? {};
  if (!run) return;
  const challenger = { run, name, final: Number(final), gains };
  const outdated = kept.filter((entry, index) => entry.run === run || index <= kept.length - KEPT);
  journal.add("pace", challenger, outdated);
  return challenger;
}

/** @param {number} lead @param {number} final */
function standing(lead, final) {
  if (lead > 0) return gettext("%(lead)s ahead · %(final)s to beat", { lead, final });
  if (lead < 0) return gettext("%(lead)s behind · %(final)s to beat", { lead: -lead, final });
  return gettext("Level · %(final)s to beat", { final });
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return `\u2068${letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name}\u2069`;
}

/** @param {Challenger} challenger */
function show({ run, name, final, gains }) {
  const scores = [0];
  for (const gain of gains.split(" ")) scores.push(scores[scores.length - 1] + Number(gain));
  const words = Object.assign(document.createElement("p"), { id: "pace-standing" });
  byId("unsaved").before(words);

  function draw() {
    const moveCount = Number(board.dataset.moveCount);
    const applies = byId("stage").dataset.run === run && byId("stage").dataset.kind === "challenge";
    const racing = applies && !!gains && moveCount > 0 && byId("stage").dataset.phase !== "ended";
    const score = racing ? (scores[moveCount] ?? final) : final;
    setVisible(figure, applies);
    setVisible(words, racing && !byId("unsaved").textContent);
    setText(byId("pace-name"), racing ? gettext("%(name)s's pace", { name: shortened(name) }) : gettext("To beat"));
    setText(byId("pace-score"), score);
    setText(words, standing(Number(board.dataset.score) - score, final));
  }

  const watcher = new MutationObserver(draw);
  watcher.observe(board, { attributeFilter: ["data-move-count"] });
  watcher.observe(byId("stage"), { attributeFilter: ["data-run", "data-kind", "data-phase"] });
  watcher.observe(byId("unsaved"), { childList: true });
  draw();
}

const challenger = find();
if (challenger) show(challenger);
