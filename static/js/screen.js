/** Puts a position on the play page: the board, the figures around it, and words for a screen reader. */
import { BoardView, floatPoints } from "./board.js";
import { byId, moves, NAMES, write } from "./dom.js";

/** @typedef {import("./position.js").Position} Position */

const SLOW_MS = 2000;
const stage = byId("stage");
const board = byId("board");
const view = new BoardView(board, stage.dataset.ladder ?? "");
let slowTimer = 0;
let slow = false;

/** @param {HTMLElement?} element @param {Record<string, string | number>} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element && element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** @param {Position} position @param {import("./engine.js").Step?} step */
export function draw({ state, rules, truth, assisted, stack, phase }, step = null) {
  view.show(state.cells, step);
  if (state.moveCount) byId("how")?.remove();
  if (step) byId("mark").parentElement?.removeAttribute("open");
  set(board, { "data-cells": state.cells.join(), "data-score": state.score, "data-move-count": state.moveCount });
  set(stage, { "data-phase": phase });
  set(byId("undo"), { "aria-disabled": `${!stack.length}` });
  const asks = phase === "playing" && state.moveCount >= rules.keptFromMove;
  set(byId("new-game"), { "data-ask": asks ? "ask-abandon" : "" });
  write(byId("score"), state.score);
  write(byId("best"), Math.max(truth.bests[Number(assisted)], truth.open && !rules.practice ? state.score : 0));
  write(byId("best-name"), assisted ? "Assisted best" : "Best");
  write(byId("third"), `${rules.moveLimit ? rules.moveLimit - state.moveCount : Math.max(...state.cells)}`);
  if (step?.points) floatPoints(byId("score"), step.points);
  if (!rules.practice && (assisted || !truth.ranked)) write(byId("mark"), assisted ? "Assisted" : "Unranked");
  if (!rules.practice && assisted)
    write(byId("mark-reason"), "Runs that use Undo have their own Best, and don't rank.");
}

/** Say that moves are unsaved, but only once saving has failed or is slow. @param {import("./outbox.js").Outbox} outbox */
export function drawOutbox(outbox, answered = false) {
  const count = outbox.pending.length;
  set(board, { "data-pending": count });
  if (answered || !count) {
    clearTimeout(slowTimer);
    [slowTimer, slow] = [0, false];
  }
  if (count && !slowTimer) {
    slowTimer = setTimeout(() => {
      slow = true;
      drawOutbox(outbox);
    }, SLOW_MS);
  }
  const signedOut = outbox.trouble === "signed-out";
  const words = signedOut ? "Not saved yet." : "Not saved yet. Play on.";
  write(byId("unsaved"), count && (outbox.trouble || slow) ? words : "");
  byId("sign-in").toggleAttribute("hidden", !signedOut);
}

/** @param {string} words */
export const speak = (words) => byId("spoken").replaceChildren(words);

/** @param {Position} position @param {string} direction @param {import("./engine.js").Step?} step */
export function speakMove({ state, rules, phase }, direction, step) {
  if (!step) return speak(`${NAMES[direction]} changes nothing.`);
  const made = step.sources.flatMap((from, to) => (from.length > 1 ? [state.cells[to]] : []));
  const parts = [
    NAMES[direction],
    made.length && `Merged into ${made.join(", ")}. ${step.points} points, score ${state.score}`,
    `New ${state.cells[step.landed]} at ${view.place(step.landed).toLowerCase()}`,
    rules.moveLimit && state.moveCount % 50 === 0 && `${moves(rules.moveLimit - state.moveCount)} left`,
    phase !== "playing" && "No moves left",
  ];
  speak(`${parts.filter(Boolean).join(". ")}.`);
}
