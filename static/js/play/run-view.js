/** Puts a run on the play page: the figures and controls around the board, and the result as soon as it ends. */
import { floatPoints, label } from "../board/board-view.js";
import { all, byId, doWithout, reveal, setHiddenField, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sender, store } from "../sync/device.js";
import { pendingOf } from "../sync/journal.js";
import { KEPT_FROM_MOVE } from "../sync/offline-bundle.js";
import { addressOf } from "../sync/requests.js";
import * as endings from "./endings.js";

/**
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../sync/journal.js").Line} Line
 * @typedef {import("../sync/journal.js").Truth} Truth
 */

const NEWCOMER_MOVES = 10;
const stage = byId("stage");
const result = byId("result");

/** @param {HTMLElement?} element @param {Record<string, string | number>} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element && element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** Make the page that of another run. @param {Truth} truth */
export function dress({ id, mode, kind, title, puzzle, counts, moveLimit }) {
  if (stage.dataset.run !== id) result.replaceChildren();
  set(stage, { "data-run": id, "data-kind": kind });
  document.title = document.title.replace(byId("run-title").textContent?.trim() ?? "", title);
  write(byId("run-title"), title);
  write(byId("third-name"), moveLimit ? gettext("Moves left") : gettext("Top tile"));
  for (const name of ["finish", "end-run"]) set(byId(name), { action: `${addressOf(id)}finish/` });
  set(byId("end-run"), { "data-ask": counts ? "ask-end" : "" });
  set(byId("moves"), { action: `${addressOf(id)}moves/` });
  set(byId("new-game"), { action: `/play/${mode}/new/`, "data-start": mode });
  set(byId("sign-in"), { href: `/accounts/login/?next=${addressOf(id)}` });
  setHiddenField(/** @type {HTMLFormElement} */ (byId("new-game")), "replaces", id);
  reveal(byId("end-run"), puzzle);
  reveal(byId("new-game"), counts && !puzzle);
  reveal(byId("best").parentElement, kind !== "challenge");
  if (kind === "challenge") import("./challenger-score.js").catch(doWithout);
}

/** @param {Truth} truth @param {Position} position @param {string} ladder @param {import("../engine/engine.js").Step?} step */
export function draw(truth, position, ladder, step = null) {
  const { state, rules, assisted, stack, phase } = position;
  const topTile = label(Math.max(...state.cells), ladder);
  drawGoal(truth, position, ladder);
  if (step) byId("mark").parentElement?.removeAttribute("open");
  set(stage, { "data-phase": phase });
  reveal(byId("undo"), rules.undoDepth);
  set(byId("undo"), { "aria-disabled": `${!stack.length}` });
  set(byId("new-game"), { "data-ask": phase === "playing" && state.moveCount >= KEPT_FROM_MOVE ? "ask-abandon" : "" });
  write(byId("score"), state.score);
  write(byId("best"), Math.max(truth.bests[Number(assisted)], truth.open && truth.counts ? state.score : 0));
  write(byId("third"), rules.moveLimit ? rules.moveLimit - state.moveCount : topTile);
  if (step?.points) floatPoints(byId("score"), step.points);
  drawMark(truth, assisted);
  endings.draw(truth, position);
  if (phase !== "ended") result.replaceChildren();
  else if (!result.children.length) drawEarlyResult(truth, state, topTile);
}

/** One line, until the first move; for a player with no Best yet, a little longer. @param {Truth} truth @param {Position} position @param {string} ladder */
function drawGoal({ bests, goalTile, moveLimit }, { state, phase, assisted }, ladder) {
  const shown = state.moveCount < (Math.max(...bests) ? 1 : NEWCOMER_MOVES) && phase === "playing" && !assisted;
  reveal(byId("how"), shown);
  if (!shown) return;
  const words = goalTile
    ? gettext("Slide and merge tiles to make %(tile)s", { tile: label(goalTile, ladder) })
    : gettext("Merge tiles for points, in %(moves)s moves", { moves: moveLimit ?? 0 });
  write(byId("how"), words);
}

/** @param {Truth} truth @param {boolean} assisted */
function drawMark({ kind, counts, ranked, unranked }, assisted) {
  const side = kind === "challenge" ? gettext("Challenge") : gettext("Practice");
  const standing = ranked ? gettext("Ranked") : gettext("Unranked");
  write(byId("mark"), counts ? (assisted ? gettext("Assisted") : standing) : side);
  const reason = unranked || gettext("Finish this run without Undo and it enters the rankings.");
  write(
    byId("mark-reason"),
    counts && assisted ? gettext("Runs that use Undo have their own Best, and don't rank.") : reason,
  );
}

/** The four figures, until the server's own result takes their place. @param {Truth} truth @param {import("../engine/engine.js").State} state @param {string} topTile */
function drawEarlyResult({ mode, puzzle, counts, status }, { score, moveCount, bestMove }, topTile) {
  result.append(/** @type {HTMLTemplateElement} */ (byId("early-result")).content.cloneNode(true));
  const figures = [score, topTile, moveCount, bestMove];
  for (const [index, figure] of all("dd", result).entries()) write(figure, figures[index]);
  if (!counts || status === "abandoned" || status === "discarded") write(byId("result-heading"), gettext("Run ended"));
  set(byId("again"), { action: `/play/${mode}/new/`, "data-start": mode });
  reveal(byId("again"), counts && !puzzle);
  reveal(byId("share-result"), counts && puzzle);
}

export const hasEarlyResult = () => !!result.querySelector("[data-early]");

/** Say that moves are unsaved, but only once saving has failed or is slow. @param {Line} line @param {string} phase */
export function drawSaving(line, phase) {
  const count = pendingOf(line);
  const held = sender.held.get(line.truth.id);
  const signedOut = sender.trouble === "signed-out";
  const playOn = phase === "playing" && !signedOut && store.fault !== "off";
  const words = playOn ? gettext("Not saved yet. Play on.") : gettext("Not saved yet.");
  set(byId("board"), { "data-pending": count });
  write(byId("unsaved"), count && (sender.trouble || held) ? words : "");
  reveal(byId("sign-in"), signedOut);
  const later = held?.why || gettext("It is kept on this device, and is saved when the server is back.");
  for (const note of all("[data-early] .hint", result)) {
    write(note, count && (sender.trouble || held) && store.fault !== "off" ? later : "");
  }
}
