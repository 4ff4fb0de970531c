/** The play page: an action shows at once, joins the journal, and is confirmed unseen. */

import { Game } from "../board/game.js";
import * as sound from "../board/sound.js";
import { Position, UNDO } from "../engine/position.js";
import { all, ask, byId, doWithout, notifyFailure, reveal, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Table } from "../play/current-run.js";
import { mark } from "../play/endings.js";
import * as screen from "../play/run-view.js";
import { handlers } from "../site/forms.js";
import { follow, hasCurrentKit, isShell, journal, restock, sender, settings } from "../sync/device.js";
import { pendingOf } from "../sync/journal.js";
import { begin, changeSettings, todaysDaily } from "../sync/offline-bundle.js";
import { addressOf } from "../sync/requests.js";

/** The celebration blocks nothing, and steps aside once the player has played on this far. */
const CELEBRATION_MOVES = 12;
const STRAY_TAP_MS = 700;

const board = byId("board");
const celebration = /** @type {HTMLDialogElement} */ (byId("celebration"));
/** @type {Record<string, string>} */
const ladders = JSON.parse(byId("ladders").textContent ?? "");
/** Set once the journal is open. Until then, `game` holds any input. @type {Table} */
let table;
const ready = Table.at(location.pathname, board.dataset.truth).then((found) => {
  table = found;
  draw();
});
delete board.dataset.pending; // Only the journal knows.
const game = new Game(board, {
  position: () => table.look().position,
  send: moved,
  undo,
  help: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  ladder: ladders[board.dataset.tiles ?? ""],
  ready,
});
let dressedFor = "";
let celebratedAt = 0;
let peakTile = 0;
let endedHere = "";
/** The ended run whose result the server has been asked for. */
let askedFor = "";

/** @param {import("../engine/engine.js").Step?} step */
function draw(step = null) {
  const { line, position } = table.look();
  const { truth } = line;
  const { theme, sound } = settings();
  if (board.dataset.tiles !== theme) {
    [board.dataset.tiles, game.view.ladder, game.view.cells] = [theme, ladders[theme], []];
  }
  if (dressedFor !== truth.id + truth.kind) {
    if (dressedFor) celebration.close();
    if (dressedFor && location.pathname.startsWith("/games/")) history.replaceState(null, "", addressOf(truth.id));
    dressedFor = truth.id + truth.kind;
    screen.dress(truth);
  }
  const wasEnded = byId("stage").dataset.phase === "ended";
  peakTile = position.peakTile;
  game.show(position);
  screen.draw(truth, position, game.view.ladder, step);
  screen.drawSaving(line, position.phase);
  if (byId("mute").ariaPressed !== `${!sound}`) byId("mute").ariaPressed = `${!sound}`;
  if (position.phase === "ended") ended(line, wasEnded);
}

/** @param {import("../sync/journal.js").Line} line @param {boolean} already */
function ended(line, already) {
  const { id, open } = line.truth;
  if (!already) endedHere = id;
  if (endedHere !== id || table.mode) return;
  if (!already || document.activeElement === document.body) byId("result-heading")?.focus({ preventScroll: true });
  if (open || askedFor === id) return;
  askedFor = id;
  history.replaceState(null, "", addressOf(id));
  if (screen.hasEarlyResult()) sender.refresh(line); // Another tab got the answer.
  restock();
}

/** @param {string} direction @param {import("../engine/engine.js").Step} step */
function moved(direction, step) {
  const { goalTile } = table.line.truth;
  const reached = goalTile && peakTile < goalTile && table.position.peakTile >= goalTile;
  table.record(direction);
  if (step.state.moveCount > celebratedAt + CELEBRATION_MOVES) celebration.close();
  if (reached && settings().celebration) celebrate(game.view.label(goalTile));
  draw(step);
}

/** @param {string} tile Its label. */
function celebrate(tile) {
  celebratedAt = table.position.state.moveCount;
  write(byId("made-it"), gettext("You made %(tile)s!", { tile }));
  celebration.show();
  sound.play("goal");
  mark("goal", tile);
}

async function undo() {
  const possible = () => table.look().position.stack.length && table.position.phase !== "ended";
  if (!possible()) return game.speak(gettext("There is nothing to undo."));
  const { counts, ranked } = table.line.truth;
  if (counts && !table.position.assisted && (ranked || settings().ask_before_undo)) {
    for (const part of all("[data-if-ranked], [data-unless-ranked]"))
      reveal(part, "ifRanked" in part.dataset === ranked);
    if (!(await ask("ask-undo")) || !possible()) return;
    if (document.querySelector("[name=stop_asking]:checked")) changeSettings(journal, { ask_before_undo: false });
  }
  table.position.undo();
  table.record(UNDO);
  draw();
  game.speak(gettext("Undone. Score %(score)s.", { score: table.position.state.score }));
  sound.play("slide");
}

/** For what appears under a thumb that may still be tapping. @param {string[]} ids */
function ignoreStrayTaps(...ids) {
  for (const element of ids.map(byId)) {
    element.classList.add("untouchable");
    setTimeout(() => element.classList.remove("untouchable"), STRAY_TAP_MS);
  }
}

/** @param {string} mode */
function newGame(mode) {
  const { truth } = table.look().line;
  const id = truth.counts && (isShell || hasCurrentKit()) && begin(journal, mode, truth.open ? table.line : undefined);
  if (!id) return false;
  table.turnTo(id);
  history.replaceState(null, "", `/play/${mode}/`);
  draw();
  scrollTo(0, 0);
  board.focus({ preventScroll: true });
  restock();
  return true;
}

handlers.push(async (form) => {
  await ready;
  if (form.dataset.start) {
    if (newGame(form.dataset.start)) return true;
    if (sender.failures) notifyFailure(gettext("That game cannot start until the server is back."));
    return false;
  }
  if (!form.matches("#finish, #end-run")) return false;
  const { phase } = table.look().position;
  if (phase === "locked" || (phase === "playing" && table.line.truth.puzzle)) table.record("", true);
  draw();
  ignoreStrayTaps("result");
  return true;
});

sender.addEventListener("rival", async (event) => {
  const { id, rival } = /** @type {CustomEvent} */ (event).detail;
  if (id !== table?.line.truth.id) return;
  sender.hold(id, "", Infinity);
  const { moveCount, score } = new Position(rival, rival).state;
  const words = gettext(
    "This ends your %(title)s run from another tab or device, which is at move %(move)s with %(score)s points.",
    { title: rival.title, move: moveCount, score },
  );
  write(byId("rival-run"), words);
  table.settle(id, rival, await ask("ask-rival"));
  sender.held.delete(id);
});
sender.addEventListener("refused", (event) => {
  // The title page tells the player why, since it shows the journal's notices.
  if (/** @type {CustomEvent} */ (event).detail === table?.line.truth.id) location.replace("/");
});

for (const button of /** @type {HTMLButtonElement[]} */ (all("button[form=moves]"))) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    game.act(button.value);
    if (!event.detail) return;
    button.blur();
    if (table && table.position.phase !== "playing") ignoreStrayTaps("finish", "result");
  });
}
byId("result").addEventListener("submit", (event) => {
  const button = /** @type {SubmitEvent} */ (event).submitter;
  if (!button?.closest("#share-result")) return;
  event.preventDefault();
  import("../site/share.js").then(
    ({ shareResult }) => shareResult(button),
    () => notifyFailure(gettext("That didn't go through. Check your connection and try again.")),
  );
});
celebration.addEventListener("submit", () => ignoreStrayTaps("new-game"));
addEventListener("keydown", (event) => event.key === "Escape" && celebration.close());
byId("notices").addEventListener("htmx:oobBeforeSwap", () => sound.play("trophy"));
byId("mute").addEventListener("click", () => changeSettings(journal, { sound: !settings().sound }));

/** Another device may have played on. */
function catchUp() {
  const { line } = table.look();
  if (!document.hidden && line.truth.open && !pendingOf(line)) sender.refresh(line);
}

/** As after a restore from an older backup. */
const isAheadOfServer = () => table.line.truth.revision > JSON.parse(board.dataset.truth ?? "").revision;

await ready;
document.addEventListener("visibilitychange", catchUp);
addEventListener("focus", catchUp);
follow(() => draw());
if (isShell || isAheadOfServer()) catchUp();

/** A page from the server has its countdown instead. */
function offerNewDaily() {
  const { puzzle, counts } = table.line.truth;
  reveal(byId("new-daily"), counts && puzzle && puzzle < (todaysDaily(journal)?.puzzle ?? 0));
}

if (isShell) setInterval(offerNewDaily, 1000);

const wide = matchMedia("(min-width: 1200px)");

function fillWings() {
  wide.onchange = null;
  import("../play/sidebar.js").then(({ keepBeside }) => keepBeside(() => table.line), doWithout);
}

if (wide.matches) fillWings();
else wide.onchange = fillWings;
