/** The replay page. */
import { BoardView } from "./board.js";
import { all, byId, NAMES, write } from "./dom.js";
import { Tape } from "./tape.js";

/** @type {Record<string, string>} */
const GRADES = { b: "best", g: "good", i: "inaccuracy", m: "mistake", x: "blunder" };
const FASTEST_ANIMATED = 10;

const [board] = all("#replay .board");
const view = new BoardView(board, byId("replay").dataset.ladder ?? "");
const tape = new Tape(JSON.parse(byId("record").textContent ?? ""), view.size);
const slider = /** @type {HTMLInputElement} */ (byId("position"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const total = tape.moves.length;
let state = tape.at(0);
let frame = 0;

/** @param {number} wanted */
function seek(wanted, animated = true) {
  const target = Math.max(0, Math.min(wanted, total));
  const step = target === state.moveCount + 1 ? tape.step(state) : null;
  state = step?.state ?? tape.at(target);
  view.show(state.cells, animated ? step : null);
  Object.assign(board.dataset, { cells: state.cells.join(), score: state.score, moveCount: state.moveCount });
  slider.value = `${state.moveCount}`;
  write(byId("at"), state.moveCount);
  write(byId("score"), state.score);
  byId("try-at")?.setAttribute("value", `${Math.min(state.moveCount, total - 1)}`);
  byId("needle")?.setAttribute("transform", `translate(${(320 * state.moveCount) / total})`);
  remark();
}

/** Name the move about to be played and, once there is a review, its grade. */
function remark() {
  const next = state.moveCount;
  const { grades = "", better = "" } = byId("grades")?.dataset ?? {};
  const grade = GRADES[grades[next]] ?? "";
  const advice = grade && grade !== "best" ? ` The coach prefers ${NAMES[better[next]]}.` : "";
  byId("remark").dataset.grade = grade;
  write(
    byId("remark"),
    next < total ? `Next move: ${NAMES[tape.moves[next]]}${grade && ` (${grade})`}.${advice}` : "The end.",
  );
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  write(byId("play"), "Play");
  byId("remark").ariaLive = "polite";
}

function play() {
  if (state.moveCount === total) seek(0);
  let [last, owed] = [performance.now(), 1];
  const advance = () => {
    const now = performance.now();
    owed += (Math.min(now - last, 250) / 1000) * Number(speed.value);
    last = now;
    if (owed >= 1) seek(state.moveCount + Math.floor(owed), Number(speed.value) <= FASTEST_ANIMATED);
    owed %= 1;
    frame = requestAnimationFrame(advance);
    if (state.moveCount === total) pause();
  };
  write(byId("play"), "Pause");
  byId("remark").ariaLive = "off";
  advance();
}

/** @param {number} moveCount */
function stopAt(moveCount) {
  pause();
  seek(moveCount);
}

byId("play").addEventListener("click", () => (frame ? pause() : play()));
byId("back").addEventListener("click", () => stopAt(state.moveCount - 1));
byId("forward").addEventListener("click", () => stopAt(state.moveCount + 1));
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (by && !modified && !document.activeElement?.matches("input, select")) stopAt(state.moveCount + by);
});
addEventListener("click", ({ target, clientX }) => {
  const element = /** @type {HTMLElement} */ (target);
  const graph = element.closest("#danger")?.getBoundingClientRect();
  if (!graph && !element.dataset.seek) return;
  stopAt(graph ? Math.round((total * (clientX - graph.left)) / graph.width) : Number(element.dataset.seek));
  byId("replay").scrollIntoView({ block: "nearest" });
});
htmx.onLoad(() => seek(state.moveCount));
stopAt(0);
tape.wind();
