/** Two replays and their chart, on one slider. */
import { all, byId, write } from "../lib/dom.js";
import { onShortcuts, Transport } from "../replay/playback-controls.js";
import { ReplayBoard } from "../replay/replay-board.js";

const CHART_WIDTH = 320;
const records = JSON.parse(byId("records").textContent ?? "");
const ladder = byId("side-by-side").dataset.ladder ?? "";
const boards = all(".sides .board").map((board, side) => new ReplayBoard(board, records[side], ladder));
const scores = all(".sides p strong");
const chart = byId("race");
const chartMoves = Number(chart.dataset.moves);

const transport = new Transport((moveCount, animated) => {
  boards.forEach((board, side) => {
    board.show(moveCount, animated);
    write(scores[side], board.state.score);
  });
  write(byId("at"), moveCount);
  byId("needle").setAttribute("transform", `translate(${(CHART_WIDTH * moveCount) / chartMoves})`);
});

chart.addEventListener("click", ({ clientX }) => {
  const { left, width } = chart.getBoundingClientRect();
  transport.stopAt(Math.round((chartMoves * (clientX - left)) / width));
});
const { ARROWLEFT, ARROWRIGHT } = transport.keys;
onShortcuts({ ARROWLEFT, ARROWRIGHT });
transport.stopAt(0);
