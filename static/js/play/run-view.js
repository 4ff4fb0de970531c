/** Draws a run on the play page: the figures and controls around the board, and the result when it ends. */
import { floatPoints, label } from "../board/board-view.js";
import { all, byId, ignoreLoadFailure, setHiddenField, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sender, store } from "../sync/device.js";
import { unsavedCount } from "../sync/journal.js";
import { KEPT_FROM_MOVE } from "../sync/offline-bundle.js";
import { runUrl } from "../sync/requests.js";
import * as endings from "./endings.js";

/**
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../sync/journal.js").RunEntry} RunEntry
 * @typedef {import("../sync/journal.js").RunSnapshot} RunSnapshot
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

/** Update the title, forms and links for another run. @param {RunSnapshot} snapshot */
export function showRun({ id, mode, kind, title, puzzle, counts, moveLimit }) {
  if (stage.dataset.run !== id) result.replaceChildren();
  set(stage, { "data-run": id, "data-kind": kind });
  document.title = document.title.replace(byId("run-title").textContent?.trim() ?? "", title);
  setText(byId("run-title"), title);
  setText(byId("third-name"), moveLimit ? gettext("Moves left") : gettext("Top tile"));
  for (const name of ["finish", "end-run"]) set(byId(name), { action: `${runUrl(id)}finish/` });
  set(byId("end-run"), { "data-ask": counts ? "ask-end" : "" });
  set(byId("moves"), { action: `${runUrl(id)}moves/` });
  set(byId("new-game"), { action: `/play/${mode}/new/`, "data-start": mode });
  set(byId("sign-in"), { href: `/accounts/login/?next=${runUrl(id)}` });
  setHiddenField(/** @type {HTMLFormElement} */ (byId("new-game")), "replaces", id);
  setVisible(byId("end-run"), puzzle);
  setVisible(byId("new-game"), counts && !puzzle);
  setVisible(byId("best").parentElement, kind !== "challenge");
  if (kind === "challenge") import("./challenger-score.js").catch(ignoreLoadFailure);
}

/** @param {RunSnapshot} snapshot @param {Position} position @param {string} ladder @param {import("../engine/engine.js").Step?} step */
export function draw(snapshot, position, ladder, step = null) {
  const { state, rules, assisted, stack, phase } = position;
  const topTile = label(Math.max(...state.cells), ladder);
  drawGoal(snapshot, position, ladder);
  if (step) byId("mark").parentElement?.removeAttribute("open");
  set(stage, { "data-phase": phase });
  setVisible(byId("undo"), rules.undoDepth);
  set(byId("undo"), { "aria-disabled": `${!stack.length}` });
  set(byId("new-game"), { "data-ask": phase === "playing" && state.moveCount >= KEPT_FROM_MOVE ? "ask-abandon" : "" });
  setText(byId("score"), state.score);
  setText(byId("best"), Math.max(snapshot.bests[Number(assisted)], snapshot.open && snapshot.counts ? state.score : 0));
  setText(byId("third"), rules.moveLimit ? rules.moveLimit - state.moveCount : topTile);
  if (step?.points) floatPoints(byId("score"), step.points);
  drawRankingStatus(snapshot, assisted);
  endings.draw(snapshot, position);
  if (phase !== "ended") result.replaceChildren();
  else if (!result.children.length) drawProvisionalResult(snapshot, state, topTile);
}

/** Shown until the first move, or longer for a player with no Best. @param {RunSnapshot} snapshot @param {Position} position @param {string} ladder */
function drawGoal({ bests, goalTile, moveLimit }, { state, phase, assisted, peakTile }, ladder) {
  const isEarly = state.moveCount < (Math.max(...bests) ? 1 : NEWCOMER_MOVES) && peakTile < (goalTile ?? Infinity);
  const shown = isEarly && phase === "playing" && !assisted;
  setVisible(byId("how"), shown);
  if (!shown) return;
  const words = goalTile
    ? gettext("Slide and merge tiles to make %(tile)s", { tile: label(goalTile, ladder) })
    : gettext("Merge tiles for points, in %(moves)s moves", { moves: moveLimit ?? 0 });
  setText(byId("how"), words);
}

/** @param {RunSnapshot} snapshot @param {boolean} assisted */
function drawRankingStatus({ kind, counts, ranked, unranked }, assisted) {
  const side = { challenge: gettext("Challenge"), room: gettext("Room") }[kind] ?? gettext("Practice");
  const standing = ranked ? gettext("Ranked") : gettext("Unranked");
  setText(byId("mark"), counts ? (assisted ? gettext("Assisted") : standing) : side);
  const [mark] = all(".mark");
  setVisible(mark, !("guest" in mark.dataset) || !counts || assisted);
  const reason = unranked || gettext("Finish this run without Undo and it enters the rankings.");
  setText(
    byId("mark-reason"),
    counts && assisted ? gettext("Runs that use Undo have their own Best, and don't rank.") : reason,
  );
}

/** A provisional result, until the server's replaces it. @param {RunSnapshot} snapshot @param {import("../engine/engine.js").State} state @param {string} topTile */
function drawProvisionalResult({ mode, puzzle, counts, status }, { score, moveCount, bestMove }, topTile) {
  result.append(/** @type {HTMLTemplateElement} */ (byId("early-result")).content.cloneNode(true));
  const figures = [score, topTile, moveCount, bestMove];
  for (const [index, figure] of all("dd", result).entries()) setText(figure, figures[index]);
  if (!counts || status === "abandoned" || status === "discarded")
    setText(byId("result-heading"), gettext("Run ended"));
  set(byId("again"), { action: `/play/${mode}/new/`, "data-start": mode });
  setVisible(byId("again"), counts && !puzzle);
  setVisible(byId("share-result"), counts && puzzle);
}

export const hasProvisionalResult = () => !!result.querySelector("[data-early]");

/** Say that moves are unsaved, but only once saving has failed or is slow. @param {RunEntry} entry @param {string} phase */
export function drawSaving(entry, phase) {
  const count = unsavedCount(entry);
  const held = sender.held.get(entry.truth.id);
  const signedOut = sender.problem === "signed-out";
  const playOn = phase === "playing" && !signedOut && store.fault !== "off";
  const words = playOn ? gettext("Not saved yet. Play on.") : gettext("Not saved yet.");
  set(byId("board"), { "data-pending": count });
  setText(byId("unsaved"), count && (sender.problem || held) ? words : "");
  setVisible(byId("sign-in"), signedOut);
  const later = held?.why || gettext("It is kept on this device, and is saved when the server is back.");
  for (const note of all("[data-early] .hint", result)) {
    setText(note, count && (sender.problem || held) && store.fault !== "off" ? later : "");
  }
}
