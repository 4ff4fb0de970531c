/** The play page: each action is shown at once, added to the journal, and saved in the background. */

import { Game } from "../board/game.js";
import { replayEarlyInput } from "../board/input.js";
import * as sound from "../board/sound.js";
import { Position, UNDO } from "../engine/position.js";
import { all, ask, byId, ignoreLoadFailure, ignoreStrayTaps, notifyFailure, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { CurrentRun } from "../play/current-run.js";
import { celebrate } from "../play/endings.js";
import * as runView from "../play/run-view.js";
import { handlers } from "../site/forms.js";
import {
  hasCurrentBundle,
  isOfflinePage,
  journal,
  onJournalChange,
  refreshBundle,
  sender,
  settings,
} from "../sync/device.js";
import { unsavedCount } from "../sync/journal.js";
import { changeSettings, startRun, todaysDaily } from "../sync/offline-bundle.js";
import { runUrl } from "../sync/requests.js";

/** The goal dialog does not block play, and closes after this many more moves. */
const GOAL_DIALOG_MOVES = 12;
const NEW_GAME_FORMS = "#new-game, #again, .guided-starts form, .mode[data-mode=classic] form";

const board = byId("board");
const goalDialog = /** @type {HTMLDialogElement} */ (byId("celebration"));
/** @type {Record<string, string>} */
const ladders = JSON.parse(byId("ladders").textContent ?? "");
const opensOnTitle = byId("stage").classList.contains("on-title");
const titleLeft = opensOnTitle && new Promise((resolve) => document.addEventListener("title-left", resolve));
/** Set once the journal is open. Until then, `game` holds any input. @type {CurrentRun} */
let current;
/** @type {import("../play/guide.js").Guide | undefined} */
let guide;
/** @type {Promise<unknown> | undefined} */
let clockLoaded;
const ready = openRun(board.dataset.truth).then(async (found) => {
  current = found;
  draw();
  await Promise.all([clockLoaded, found.entry.truth.guideCorner && loadGuide()]);
});
delete board.dataset.pending; // Only the journal knows.
const game = new Game(board, {
  position: () => current.refresh().position,
  send: moved,
  undo,
  help: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  shortcuts: { R: () => ready.then(pressNewGame), I: () => guide?.hint() },
  holds: (direction, repeated) => guide?.holds(direction, repeated),
  ladder: ladders[board.dataset.tiles ?? ""],
  ready,
  preview: previewOf(board.dataset.truth),
});
replayEarlyInput();
let shownRun = "";
let celebratedAt = 0;
let peakTile = 0;
let endedHere = "";
/** The ended run whose result the server has been asked for. */
let askedFor = "";

/** @param {string} [served] The run's snapshot, if the server drew the page. */
async function openRun(served) {
  if (!opensOnTitle) return CurrentRun.at(location.pathname, served);
  return (await import("../play/title-board.js")).openTitleBoard(served);
}

/** A visitor has nothing in the journal, so their moves need not wait for it. @param {string} [served] */
function previewOf(served) {
  const snapshot = served && !journal.owners.length && JSON.parse(served);
  return snapshot ? new Position(snapshot, snapshot) : undefined;
}

async function loadGuide() {
  const modules = await Promise.all([import("../play/guide.js"), import("./guided-start.js")]).catch(ignoreLoadFailure);
  if (modules) guide = await modules[0].startGuide(current, game);
  else notifyFailure(gettext("The guide did not load. Reload the page to bring it back."));
}

const loadClock = () =>
  import("../play/clock.js").then(({ Clock }) => new Clock(current, game.view), ignoreLoadFailure);

/** @param {import("../engine/engine.js").Step?} step */
function draw(step = null) {
  const { entry, position } = current.refresh();
  const { truth } = entry;
  const { theme, sound, clock } = settings();
  if (clock || entry.times || truth.times) clockLoaded ??= loadClock();
  if (board.dataset.tiles !== theme) {
    [board.dataset.tiles, game.view.ladder, game.view.cells] = [theme, ladders[theme], []];
  }
  if (shownRun !== truth.id + truth.kind) {
    if (shownRun) goalDialog.close();
    if (shownRun && location.pathname.startsWith("/games/")) history.replaceState(null, "", runUrl(truth.id));
    shownRun = truth.id + truth.kind;
    runView.showRun(truth);
  }
  const wasEnded = byId("stage").dataset.phase === "ended";
  peakTile = position.peakTile;
  game.show(position);
  runView.draw(truth, position, game.view.ladder, step);
  runView.drawSaving(entry, position.phase);
  if (byId("mute").ariaPressed !== `${!sound}`) byId("mute").ariaPressed = `${!sound}`;
  if (position.phase === "ended") ended(entry, wasEnded);
}

/** @param {import("../sync/journal.js").RunEntry} entry @param {boolean} already */
function ended(entry, already) {
  const { id, open } = entry.truth;
  if (!already) endedHere = id;
  if (endedHere !== id || current.mode) return;
  if (!already || document.activeElement === document.body) byId("result-heading")?.focus({ preventScroll: true });
  if (open || askedFor === id) return;
  askedFor = id;
  history.replaceState(null, "", runUrl(id));
  if (runView.hasProvisionalResult()) sender.refresh(entry); // Another tab got the answer.
  refreshBundle();
}

/** @param {string} direction @param {import("../engine/engine.js").Step} step */
function moved(direction, step) {
  const { goalTile } = current.entry.truth;
  const reached = goalTile && peakTile < goalTile && current.position.peakTile >= goalTile;
  current.record(direction);
  if (step.state.moveCount > celebratedAt + GOAL_DIALOG_MOVES) goalDialog.close();
  if (reached && settings().celebration) showGoalDialog(game.view.label(goalTile));
  draw(step);
}

/** @param {string} tile Its label. */
function showGoalDialog(tile) {
  celebratedAt = current.position.state.moveCount;
  setText(byId("made-it"), gettext("You made %(tile)s!", { tile }));
  goalDialog.show();
  sound.play("goal");
  celebrate("goal", tile);
}

async function undo() {
  const possible = () => current.refresh().position.stack.length && current.position.phase !== "ended";
  if (!possible()) return game.announce(gettext("There is nothing to undo."));
  const { counts, ranked } = current.entry.truth;
  if (counts && !current.position.assisted && (ranked || settings().ask_before_undo)) {
    for (const part of all("[data-if-ranked], [data-unless-ranked]"))
      setVisible(part, "ifRanked" in part.dataset === ranked);
    if (!(await ask("ask-undo")) || !possible()) return;
    if (document.querySelector("[name=stop_asking]:checked")) changeSettings(journal, { ask_before_undo: false });
  }
  current.position.undo();
  current.record(UNDO);
  draw();
  game.announce(gettext("Undone. Score %(score)s.", { score: current.position.state.score }));
  sound.play("slide");
}

/** @param {string} mode */
function newGame(mode) {
  const { truth } = current.refresh().entry;
  const id =
    truth.counts &&
    (isOfflinePage || hasCurrentBundle()) &&
    startRun(journal, mode, truth.open ? current.entry : undefined);
  if (!id) return false;
  current.switchTo(id);
  history.replaceState(null, "", `/play/${mode}/`);
  draw();
  scrollTo(0, 0);
  board.focus({ preventScroll: true });
  refreshBundle();
  return true;
}

/** Whichever button for a new game the page shows. A run on tiles that others share has no such shortcut. */
function pressNewGame() {
  const { kind, puzzle } = current.refresh().entry.truth;
  if (puzzle || kind === "challenge" || kind === "room") return;
  const forms = /** @type {HTMLFormElement[]} */ (all(NEW_GAME_FORMS));
  forms.find((form) => form.offsetParent)?.requestSubmit();
}

handlers.push(async (form) => {
  if (form.closest("#front")) return false;
  await ready;
  if (form.dataset.start) {
    if (newGame(form.dataset.start)) return true;
    if (sender.failures) notifyFailure(gettext("That game cannot start until the server is back."));
    return false;
  }
  if (!form.matches("#finish, #end-run")) return false;
  const { phase } = current.refresh().position;
  if (phase === "locked" || (phase === "playing" && current.entry.truth.puzzle)) current.record("", true);
  draw();
  ignoreStrayTaps(byId("result"));
  return true;
});

sender.addEventListener("rival", async (event) => {
  const { id, rival } = /** @type {CustomEvent} */ (event).detail;
  if (id !== current?.entry.truth.id) return;
  sender.hold(id, "", Infinity);
  const { moveCount, score } = new Position(rival, rival).state;
  const words = gettext(
    "This ends your %(title)s run from another tab or device, which is at move %(move)s with %(score)s points.",
    { title: rival.title, move: moveCount, score },
  );
  setText(byId("rival-run"), words);
  current.resolveRival(id, rival, await ask("ask-rival"));
  sender.held.delete(id);
});
sender.addEventListener("refused", (event) => {
  // The title page tells the player why, since it shows the journal's notices.
  if (/** @type {CustomEvent} */ (event).detail === current?.entry.truth.id) location.replace("/");
});

for (const button of /** @type {HTMLButtonElement[]} */ (all("button[form=moves]"))) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    game.act(button.value);
    if (!event.detail) return;
    button.blur();
    if (current && current.position.phase !== "playing") ignoreStrayTaps(byId("finish"), byId("result"));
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
goalDialog.addEventListener("submit", () => ignoreStrayTaps(byId("new-game")));
addEventListener("keydown", (event) => event.key === "Escape" && goalDialog.close());
byId("notices").addEventListener(
  "htmx:oobBeforeSwap",
  () => "paused" in byId("notices").dataset || sound.play("trophy"),
);
byId("mute").addEventListener("click", () => changeSettings(journal, { sound: !settings().sound }));

/** Another device may have played on. */
function catchUp() {
  const { entry } = current.refresh();
  if (!document.hidden && entry.key && entry.truth.open && !unsavedCount(entry)) sender.refresh(entry);
}

/** As after a restore from an older backup. */
const isAheadOfServer = () => current.entry.truth.revision > JSON.parse(board.dataset.truth ?? "").revision;

await ready;
document.addEventListener("visibilitychange", catchUp);
addEventListener("focus", catchUp);
onJournalChange(() => draw());
if (isOfflinePage || isAheadOfServer()) catchUp();

/** For the offline page. A page from the server has a countdown instead. */
function offerNewDaily() {
  const { puzzle, counts } = current.entry.truth;
  setVisible(byId("new-daily"), counts && puzzle && puzzle < (todaysDaily(journal)?.puzzle ?? 0));
}

if (isOfflinePage) setInterval(offerNewDaily, 1000);

const wide = matchMedia("(min-width: 1200px)");

function loadSidebar() {
  wide.onchange = null;
  import("../play/sidebar.js").then(
    ({ keepSidebarUpdated }) => keepSidebarUpdated(() => current.entry),
    ignoreLoadFailure,
  );
}

await titleLeft;
if (wide.matches) loadSidebar();
else wide.onchange = loadSidebar;
