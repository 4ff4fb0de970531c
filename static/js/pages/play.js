/** The play page: each action is shown at once, added to the journal, and saved in the background. */

import { Game } from "../board/game.js";
import { replayEarlyInput } from "../board/input.js";
import * as sound from "../board/sound.js";
import { Position } from "../engine/position.js";
import { all, byId, ignoreLoadFailure, ignoreStrayTaps, notifyFailure } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { CurrentRun } from "../play/current-run.js";
import * as goalDialog from "../play/goal-dialog.js";
import { handleConflicts, keepCaughtUp } from "../play/other-devices.js";
import { handleForm, pressNewGame } from "../play/run-forms.js";
import * as runView from "../play/run-view.js";
import { undo } from "../play/undo.js";
import { handlers } from "../site/forms.js";
import { isOfflinePage, journal, onJournalChange, refreshBundle, sender, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";
import { runUrl } from "../sync/requests.js";

const board = byId("board");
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
  handleConflicts(current);
  draw();
  await Promise.all([clockLoaded, found.entry.truth.guideCorner && loadGuide()]);
  return found;
});
delete board.dataset.pending; // Only the journal knows.
const game = new Game(board, {
  position: () => current.refresh().position,
  send: moved,
  undo: () => undo(current, game, draw),
  help: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  shortcuts: { R: () => ready.then(pressNewGame), I: () => guide?.hint() },
  holds: (direction, repeated) => guide?.holds(direction, repeated),
  ladder: ladders[board.dataset.tiles ?? ""],
  ready,
  preview: previewOf(board.dataset.truth),
});
replayEarlyInput();
let shownRun = "";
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

/** A page from the server has the styles of one theme, and another tab may choose another. @param {string} theme */
function changeTheme(theme) {
  [board.dataset.tiles, game.view.ladder, game.view.cells] = [theme, ladders[theme], []];
  if (isOfflinePage) return;
  import("../lib/stylesheets.js").then(({ loadStylesheets }) => loadStylesheets("theme-styles"), ignoreLoadFailure);
}

/** @param {import("../engine/engine.js").Step?} step */
function draw(step = null) {
  const { entry, position } = current.refresh();
  const { truth } = entry;
  const { theme, sound, clock } = settings();
  if (clock || entry.times || truth.times) clockLoaded ??= loadClock();
  if (board.dataset.tiles !== theme) changeTheme(theme);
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
  goalDialog.closeIfOld(step.state.moveCount);
  if (reached && settings().celebration) goalDialog.show(game.view.label(goalTile), step.state.moveCount);
  draw(step);
}

handlers.push(async (form) => !form.closest("#front") && ready.then(() => handleForm(form, current, draw)));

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
byId("notices").addEventListener("htmx:oobBeforeSwap", () => {
  import("./toasts.js").catch(ignoreLoadFailure);
  if (!("paused" in byId("notices").dataset)) sound.play("trophy");
});
byId("mute").addEventListener("click", () => changeSettings(journal, { sound: !settings().sound }));

keepCaughtUp(await ready);
onJournalChange(() => draw());
if (isOfflinePage) import("../play/new-daily.js").then((loaded) => loaded.offerNewDaily(current), ignoreLoadFailure);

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
