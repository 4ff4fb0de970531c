/** The replay page. */

import { all, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keepMoveInUrl, moveInUrl } from "../replay/move-in-url.js";
import { onShortcuts, PlaybackControls } from "../replay/playback-controls.js";
import { ReplayBoard } from "../replay/replay-board.js";
import { MISTAKES, ReviewOverlay } from "../replay/review-overlay.js";

const LINE_SPEED = 1.5;
/** @type {Record<string, string>} */
const NEXT = { U: gettext("Next: Up"), D: gettext("Next: Down"), L: gettext("Next: Left"), R: gettext("Next: Right") };

const record = JSON.parse(byId("record").textContent ?? "");
const total = record.moves.length;
const board = new ReplayBoard(all("#replay .board")[0], record, byId("replay").dataset.ladder ?? "");
const overlay = new ReviewOverlay(record.moves);
const playback = new PlaybackControls(show);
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
  keepMoveInUrl(place(), playback.playing);
}

function showControls() {
  playback.slider.value = `${place()}`;
  [byId("in-run").hidden, byId("in-line").hidden] = [fork !== null, fork === null];
  const along = { move: playback.at - playback.first, moves: playback.last - playback.first };
  setText(byId("in-line"), gettext("Coach: %(move)s of %(moves)s", along));
  byId("replay").classList.toggle("on-line", fork !== null);
  byId("try-at")?.setAttribute("value", `${Math.min(place(), total - 1)}`);
  byId("previous-mistake")?.setAttribute("aria-disabled", `${previousMistake() === undefined}`);
  byId("next-mistake")?.setAttribute("aria-disabled", `${nextMistake() === undefined}`);
  byId("line")?.setAttribute("aria-disabled", `${!overlay.lineAt(place())}`);
  byId("line")?.setAttribute("aria-pressed", `${fork !== null}`);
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

function toggleLine() {
  const line = overlay.lineAt(place());
  if (fork !== null) return goTo(fork);
  if (!line) return;
  fork = playback.at;
  board.branch(line);
  [playback.first, playback.last] = [fork, fork + line.length];
  playback.play(LINE_SPEED);
}

/** The position that a click in the review asks for. @param {MouseEvent} event */
function askedFor({ target, clientX }) {
  const element = /** @type {Element} */ (target);
  const { seek, find } = /** @type {HTMLElement?} */ (element.closest("[data-seek], [data-find]"))?.dataset ?? {};
  if (seek) return Number(seek);
  if (find) return overlay.positions(find).find((at) => at > place()) ?? overlay.positions(find)[0];
  if (!element.closest("#danger")) return;
  const { left, width } = byId("plot").getBoundingClientRect();
  const at = Math.round((total * (clientX - left)) / width);
  // A finger is wider than a mark.
  const near = mistakes.filter((mistake) => Math.abs(mistake - at) <= (8 * total) / width);
  return near.sort((a, b) => Math.abs(a - at) - Math.abs(b - at))[0] ?? at;
}

function readReview() {
  overlay.read();
  mistakes = overlay.positions(MISTAKES);
  show(playback.at, false);
}

/** @type {Record<string, () => void>} */
const buttons = {
  "previous-mistake": () => goTo(previousMistake()),
  "next-mistake": () => goTo(nextMistake()),
  line: toggleLine,
  "show-keys": () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
};

addEventListener("click", (event) => {
  buttons[/** @type {Element} */ (event.target).closest("button")?.id ?? ""]?.();
  const moveCount = askedFor(event);
  if (moveCount === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(moveCount);
  if (board.element.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
});
// Runs before the playback controls' listener, which would keep the slider within the line.
playback.slider.parentElement?.addEventListener("input", leaveLine, { capture: true });
onShortcuts({
  ...playback.keys,
  P: buttons["previous-mistake"],
  N: buttons["next-mistake"],
  C: toggleLine,
  ESCAPE: () => goTo(place()),
  T: () => /** @type {HTMLFormElement?} */ (byId("try"))?.requestSubmit(),
  "?": buttons["show-keys"],
});
playback.stopAt(moveInUrl());
readReview();
document.addEventListener("htmx:afterSettle", readReview);
