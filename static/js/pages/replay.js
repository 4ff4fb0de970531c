/** The replay page. */

import { all, byId, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keepInAddress, moveInAddress } from "../replay/move-in-url.js";
import { onShortcuts, Transport } from "../replay/playback-controls.js";
import { ReplayBoard } from "../replay/replay-board.js";
import { Marks, MISTAKES } from "../replay/review-overlay.js";

const LINE_SPEED = 1.5;
/** @type {Record<string, string>} */
const NEXT = { U: gettext("Next: Up"), D: gettext("Next: Down"), L: gettext("Next: Left"), R: gettext("Next: Right") };

const record = JSON.parse(byId("record").textContent ?? "");
const total = record.moves.length;
const board = new ReplayBoard(all("#replay .board")[0], record, byId("replay").dataset.ladder ?? "");
const marks = new Marks(record.moves);
const transport = new Transport(show);
/** Where the coach's line left the run, while that line is on the board. @type {number?} */
let fork = null;
/** @type {number[]} */
let mistakes = [];

/** The position in the run itself. */
const place = () => fork ?? transport.at;
const previousMistake = () => mistakes.filter((at) => at < place()).at(-1);
const nextMistake = () => mistakes.find((at) => at > place());

/** @param {number} moveCount @param {boolean} animated */
function show(moveCount, animated) {
  board.show(moveCount, animated);
  const next = board.tape.moves[moveCount];
  write(byId("at"), moveCount);
  write(byId("score"), board.state.score);
  write(byId("next"), NEXT[next] ?? gettext("The end"));
  byId("next").ariaLive = transport.playing || marks.grades ? "off" : "polite";
  byId("remark")?.setAttribute("aria-live", transport.playing ? "off" : "polite");
  if (fork === null) marks.show(moveCount, !transport.playing || Number(transport.speed.value) <= 2);
  else marks.showLine(next);
  showControls();
  keepInAddress(place(), transport.playing);
}

function showControls() {
  transport.slider.value = `${place()}`;
  [byId("in-run").hidden, byId("in-line").hidden] = [fork !== null, fork === null];
  const along = { move: transport.at - transport.first, moves: transport.last - transport.first };
  write(byId("in-line"), gettext("Coach: %(move)s of %(moves)s", along));
  byId("replay").classList.toggle("on-line", fork !== null);
  byId("try-at")?.setAttribute("value", `${Math.min(place(), total - 1)}`);
  byId("previous-mistake")?.setAttribute("aria-disabled", `${previousMistake() === undefined}`);
  byId("next-mistake")?.setAttribute("aria-disabled", `${nextMistake() === undefined}`);
  byId("line")?.setAttribute("aria-disabled", `${!marks.lineAt(place())}`);
  byId("line")?.setAttribute("aria-pressed", `${fork !== null}`);
}

function leaveLine() {
  if (fork === null) return;
  fork = null;
  [transport.first, transport.last] = [0, total];
  board.rejoin();
}

/** @param {number | undefined} moveCount */
function goTo(moveCount) {
  if (moveCount === undefined) return;
  leaveLine();
  transport.stopAt(moveCount);
}

function toggleLine() {
  const line = marks.lineAt(place());
  if (fork !== null) return goTo(fork);
  if (!line) return;
  fork = transport.at;
  board.branch(line);
  [transport.first, transport.last] = [fork, fork + line.length];
  transport.play(LINE_SPEED);
}

/** The position that a click in the review asks for. @param {MouseEvent} event */
function askedFor({ target, clientX }) {
  const element = /** @type {Element} */ (target);
  const { seek, find } = /** @type {HTMLElement?} */ (element.closest("[data-seek], [data-find]"))?.dataset ?? {};
  if (seek) return Number(seek);
  if (find) return marks.positions(find).find((at) => at > place()) ?? marks.positions(find)[0];
  if (!element.closest("#danger")) return;
  const { left, width } = byId("plot").getBoundingClientRect();
  const at = Math.round((total * (clientX - left)) / width);
  // A finger is wider than a mark.
  const near = mistakes.filter((mistake) => Math.abs(mistake - at) <= (8 * total) / width);
  return near.sort((a, b) => Math.abs(a - at) - Math.abs(b - at))[0] ?? at;
}

function readReview() {
  marks.read();
  mistakes = marks.positions(MISTAKES);
  show(transport.at, false);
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
// Ahead of the transport's own listener, which would keep the slider within the line.
transport.slider.parentElement?.addEventListener("input", leaveLine, { capture: true });
onShortcuts({
  ...transport.keys,
  P: buttons["previous-mistake"],
  N: buttons["next-mistake"],
  C: toggleLine,
  ESCAPE: () => goTo(place()),
  T: () => /** @type {HTMLFormElement?} */ (byId("try"))?.requestSubmit(),
  "?": buttons["show-keys"],
});
transport.stopAt(moveInAddress());
readReview();
document.addEventListener("htmx:afterSettle", readReview);
