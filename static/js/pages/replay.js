/** The replay page, with the run's review if it has one. */

import "../site/back-arrow.js";
import { all, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keepMoveInUrl, moveInUrl } from "../replay/move-in-url.js";
import { onShortcuts, PlaybackControls } from "../replay/playback-controls.js";
import { ReplayBoard } from "../replay/replay-board.js";
import { MISTAKES, ReviewOverlay } from "../replay/review-overlay.js";
import { showTopTiles } from "../replay/top-tiles.js";
import { codeOf } from "../study/codes.js";

const LINE_SPEED = 1.5;
/** @type {Record<string, string>} */
const NEXT = { U: gettext("Next: Up"), D: gettext("Next: Down"), L: gettext("Next: Left"), R: gettext("Next: Right") };

const record = JSON.parse(byId("record").textContent ?? "");
const total = record.moves.length;
const board = new ReplayBoard(all("#replay .board")[0], record, byId("replay").dataset.ladder ?? "");
const overlay = new ReviewOverlay(record.moves, board.view);
const playback = new PlaybackControls((moveCount, animated) => {
  hasChosenMove = true;
  show(moveCount, animated);
});
/** Until the player or the address chooses a move, the page shows the review's costliest. */
let hasChosenMove = false;
/** The move at which the coach's line branches off, while that line is shown. @type {number?} */
let fork = null;
/** @type {number[]} */
let mistakes = [];

/** The position in the run itself. */
const place = () => fork ?? playback.at;
const previousMistake = () => mistakes.filter((at) => at < place()).at(-1);
const nextMistake = () => mistakes.find((at) => at > place());

/** @param {number} moveCount @param {boolean} animated */
function show(moveCount, animated) {
  board.show(moveCount, animated);
  const next = board.positions.moves[moveCount];
  setText(byId("at"), moveCount);
  setText(byId("score"), board.state.score);
  setText(byId("next"), NEXT[next] ?? gettext("The end"));
  byId("next").ariaLive = playback.playing || overlay.grades ? "off" : "polite";
  byId("remark")?.setAttribute("aria-live", playback.playing ? "off" : "polite");
  if (fork === null) overlay.show(moveCount, !playback.playing || Number(playback.speed.value) <= 2);
  else overlay.showLine(next);
  showControls();
  if (hasChosenMove) keepMoveInUrl(place(), playback.playing);
}

function showControls() {
  playback.slider.value = `${place()}`;
  [byId("in-run").hidden, byId("in-line").hidden] = [fork !== null, fork === null];
  const along = { move: playback.at - playback.first, moves: playback.last - playback.first };
  setText(byId("in-line"), gettext("Coach: %(move)s of %(moves)s", along));
  byId("replay").classList.toggle("on-line", fork !== null);
  byId("previous-mistake")?.setAttribute("aria-disabled", `${previousMistake() === undefined}`);
  byId("next-mistake")?.setAttribute("aria-disabled", `${nextMistake() === undefined}`);
  byId("better-way")?.setAttribute(
    "data-offers",
    fork !== null ? "back" : overlay.lineAt(place()) ? "line" : "costliest",
  );
  byId("study-this")?.setAttribute("href", `${byId("study-this").dataset.url}${codeOf(board.state.cells)}/`);
}

function leaveLine() {
  if (fork === null) return;
  fork = null;
  [playback.first, playback.last] = [0, total];
  board.rejoin();
}

/** @param {number | undefined} moveCount */
function goTo(moveCount) {
  if (moveCount === undefined) return;
  leaveLine();
  playback.stopAt(moveCount);
}

/** The review's main button: into the coach's line, back out of it, or to a move that has one. */
function showBetterWay() {
  const line = overlay.lineAt(place());
  if (fork !== null || !line) return goTo(fork ?? overlay.costliest);
  fork = playback.at;
  board.branch(line);
  [playback.first, playback.last] = [fork, fork + line.length];
  playback.play(LINE_SPEED);
}

/** The last board may have no move, so a try from there begins one move earlier. */
function offerTry() {
  if (!byId("which-tiles")) return;
  goTo(Math.min(place(), total - 1));
  for (const field of all("#which-tiles [name=move_count]")) field.setAttribute("value", `${place()}`);
  all("#which-tiles [name=cells]")[0].setAttribute("value", board.state.cells.join());
  /** @type {HTMLDialogElement} */ (byId("which-tiles")).showModal();
}

/** The position that a click asks for. @param {MouseEvent} event */
function askedFor({ target, clientX }) {
  const element = /** @type {Element} */ (target);
  const { seek, find } = /** @type {HTMLElement?} */ (element.closest("[data-seek], [data-find]"))?.dataset ?? {};
  if (seek) return Number(seek);
  if (find) return overlay.positions(find).find((at) => at > place()) ?? overlay.positions(find)[0];
  return element.closest("#danger") ? overlay.positionOnGraph(clientX) : undefined;
}

function readReview() {
  overlay.read();
  mistakes = overlay.positions(MISTAKES);
  if (!hasChosenMove) playback.at = overlay.costliest ?? overlay.first;
  show(playback.at, false);
}

/** @type {Record<string, () => void>} */
const buttons = {
  "previous-mistake": () => goTo(previousMistake()),
  "next-mistake": () => goTo(nextMistake()),
  "better-way": showBetterWay,
  "try-from-here": offerTry,
  "show-keys": () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
};

addEventListener("click", (event) => {
  const id = /** @type {Element} */ (event.target).closest("button")?.id ?? "";
  const moveCount = event.ctrlKey || event.metaKey ? undefined : askedFor(event);
  if (id in buttons || moveCount !== undefined) event.preventDefault();
  buttons[id]?.();
  goTo(moveCount);
  if (moveCount !== undefined && board.element.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
});
// Runs before the playback controls' listener, which would keep the slider within the line.
playback.slider.parentElement?.addEventListener("input", leaveLine, { capture: true });
onShortcuts({
  ...playback.keys,
  P: buttons["previous-mistake"],
  N: buttons["next-mistake"],
  C: showBetterWay,
  ESCAPE: () => goTo(place()),
  T: offerTry,
  S: () => byId("study-this")?.click(),
  "?": buttons["show-keys"],
});
// Back returns to this page as it was left.
addEventListener("pagehide", () => /** @type {HTMLDialogElement?} */ (byId("which-tiles"))?.close());
document.addEventListener("htmx:afterSettle", ({ target }) => target === byId("review") && readReview());
goTo(moveInUrl());
readReview();
board.own.precompute().then(() => showTopTiles(board.own, board.view));
