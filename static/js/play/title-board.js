/** The title page's board. It shows the open Classic or a new one, and the first move turns the page into its play page. */
import { listen } from "../board/input.js";
import { all, byId } from "../lib/dom.js";
import { journal, onJournalChange, opened } from "../sync/device.js";
import { entryOf, positionOf } from "../sync/journal.js";
import { draftRun, storeDraft } from "../sync/offline-bundle.js";
import { CurrentRun } from "./current-run.js";

/** @typedef {import("../sync/offline-bundle.js").Draft} Draft */

const stage = byId("stage");
const isOnTitle = () => stage.classList.contains("on-title");

/** It may be newer than the one that the server drew. */
function openClassic() {
  const latest = journal.latest("classic");
  return latest?.truth.open && positionOf(latest).phase !== "ended" ? latest : undefined;
}

class TitleRun extends CurrentRun {
  /** @param {import("../sync/journal.js").RunEntry} entry @param {Draft} [draft] A run that begins at its first move. */
  constructor(entry, draft) {
    super(entry, "");
    this.draft = draft;
  }

  find() {
    if (!isOnTitle()) return super.find();
    if (!this.draft || journal.entry(this.draft.truth.id)) this.draft = draftRun(journal, "classic");
    const entry = openClassic() ?? (this.draft ? entryOf(this.draft.truth) : this.entry);
    if (entry.truth.id !== this.entry.truth.id) this.positionKey = "";
    return entry;
  }

  /** @param {string} action */
  record(action, finish = false) {
    const { id } = this.entry.truth;
    if (id === this.draft?.truth.id && !journal.entry(id)) this.switchTo(storeDraft(journal, this.draft));
    super.record(action, finish);
  }

  /** @param {string} id */
  switchTo(id) {
    super.switchTo(id);
    leaveTitle();
  }
}

/** @param {string} [served] The board's snapshot, if the server drew the page. @returns {Promise<CurrentRun>} */
export async function openTitleBoard(served) {
  // Forward, after Back, changes only the address.
  addEventListener("popstate", () => isOnTitle() && location.pathname === "/play/classic/" && location.reload());
  await opened;
  const { ticket } = byId("cue").dataset;
  const truth = served && JSON.parse(served);
  if (truth && !journal.hasReplaced(truth)) {
    if (!ticket) journal.saveSnapshot(truth);
    journal.removeReplacedBy(truth);
  }
  const draft = ticket ? { truth, start: { ticket, replaces: "", seen: 0 } } : draftRun(journal, "classic");
  const entry = truth ? entryOf(truth) : (openClassic() ?? (draft && entryOf(draft.truth)));
  if (!entry) return removeBoard();
  const current = new TitleRun(entry, draft);
  byId("board").addEventListener("click", leaveTitle);
  // A locked board takes no move, so a key or a swipe leads to its verdict and its buttons.
  listen({ playing: () => isOnTitle() && stage.dataset.phase === "locked", act: leaveTitle });
  onJournalChange(() => takePlayAddress(current));
  return current;
}

/** Offline, with no run and no ticket. @returns {Promise<never>} */
function removeBoard() {
  stage.classList.add("no-board");
  byId("board").remove();
  return new Promise(() => {});
}

function leaveTitle() {
  if (!isOnTitle()) return;
  stage.append(byId("notices"));
  for (const part of all(".skip, .masthead, #cue, #front")) part.remove();
  stage.classList.remove("on-title");
  document.title = `${byId("run-title").textContent} · ${all("meta[name=application-name]")[0].getAttribute("content")}`;
  history.pushState(null, "", "/");
  byId("sign-in").setAttribute("href", "/accounts/login/"); // The run has no address until the server has it.
  addEventListener("popstate", () => location.pathname === "/" && location.reload());
  document.dispatchEvent(new Event("title-left"));
}

/** Until the server has the run, only the title page could show it after a reload. @param {CurrentRun} current */
function takePlayAddress(current) {
  if (isOnTitle() || location.pathname !== "/") return;
  const { key, start } = current.refresh().entry;
  if (key && !start) history.replaceState(null, "", "/play/classic/");
}
