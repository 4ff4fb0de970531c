/** The title page, online or offline: shows unsaved runs, and starts games from tickets. */

import { all, byId, notifyFailure, setText, setVisible } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { refreshTitle, reloadUnlessLeaving } from "../lib/navigation.js";
import { handlers } from "../site/forms.js";
import {
  hasCurrentBundle,
  isOfflinePage,
  journal,
  onJournalChange,
  opened,
  refreshBundle,
  sender,
} from "../sync/device.js";
import { positionOf } from "../sync/journal.js";
import { bestsOf, bundleOf, startRun, todaysDaily, wouldBeAbandoned } from "../sync/offline-bundle.js";
import { runUrl } from "../sync/requests.js";
import { goToNewRun, worksOffline } from "../sync/service-worker.js";

let waited = 0;

/** @param {HTMLElement} element A form or card of a mode. @param {string} mode */
function runOfMode(element, mode) {
  if (mode !== "daily") return { entry: journal.latest(mode) };
  const named = bundleOf(journal)?.dailies.find(({ puzzle }) => puzzle === Number(element.dataset.puzzle));
  const daily = isOfflinePage ? todaysDaily(journal) : named;
  return { daily, entry: daily && journal.latest(mode, daily.puzzle) };
}

handlers.push(async (form) => {
  const mode = form.dataset.start;
  if (!mode || !form.closest(".page") || !worksOffline() || !(isOfflinePage || hasCurrentBundle())) return false;
  const { daily, entry } = runOfMode(form, mode);
  const id =
    mode === "daily"
      ? daily && (entry?.truth.id ?? startRun(journal, mode, undefined, daily))
      : startRun(journal, mode, entry);
  if (!id && isOfflinePage) notifyFailure(gettext("That game cannot start until the server is back."));
  if (!id) return isOfflinePage;
  return goToNewRun(daily ? runUrl(id) : `/play/${mode}/`);
});

function showWaiting() {
  const count = journal.countUnsavedRuns();
  const reasons = [...sender.held.values()].map(({ why }) => why);
  const words = ngettext("%(count)s run is waiting to be saved.", "%(count)s runs are waiting to be saved.", count);
  const status = byId("waiting");
  setText(status, count ? [words, ...reasons].join(" ") : "");
  setVisible(status, count && (isOfflinePage || sender.problem || sender.held.size));
  if (waited > count && byId("title") && !isOfflinePage) refreshTitle();
  else if (waited && !count) reloadUnlessLeaving(); // The server is back, and can draw this page itself.
  waited = count;
}

/** A run may have grown on this device since the page was drawn. */
function requireConfirmations() {
  for (const form of all(".page [data-start]")) {
    const mode = form.dataset.start ?? "";
    if (mode !== "daily" && wouldBeAbandoned(journal.latest(mode))) form.dataset.ask = "ask-abandon";
  }
}

/** @param {HTMLElement} card A mode on the offline title page. */
function fillCard(card) {
  const mode = card.dataset.mode ?? "";
  const { daily, entry } = runOfMode(card, mode);
  const position = entry && positionOf(entry);
  const open = position && position.phase !== "ended";
  const [heading, best, assisted, resume, result, start] = all("h2, dd, a, form", card);
  const bests = bestsOf(journal, mode);
  if (open) bests[+position.assisted] = Math.max(bests[+position.assisted], position.state.score);
  if (daily) setText(heading, daily.title);
  setText(best, bests[0] || "–");
  setText(assisted, bests[1]);
  setVisible(assisted.parentElement, bests[1]);
  for (const link of [resume, result]) link.setAttribute("href", entry ? runUrl(entry.truth.id) : "/");
  setVisible(resume, open);
  setVisible(result, daily && entry && !open);
  setVisible(start, !(daily && entry));
}

/** The open runs that no card shows: yesterday's Daily, practice and challenges. */
function listOthers() {
  const carded = all(".mode a").map((link) => link.getAttribute("href"));
  const isInPlace = (/** @type {import("../sync/journal.js").RunSnapshot} */ { counts, puzzle }) => counts && !puzzle;
  const ids = new Set(journal.entries((run) => run.mode && !isInPlace(run)).map(({ truth }) => truth.id));
  const entries = [...ids].filter((id) => !carded.includes(runUrl(id))).map((id) => journal.entry(id));
  /** @type {Record<string, string>} */
  const kinds = { practice: gettext("Practice"), challenge: gettext("Challenge"), room: gettext("Room") };
  const links = entries
    .filter((entry) => positionOf(entry).phase !== "ended")
    .map(({ truth }) => {
      const textContent = [truth.title, kinds[truth.kind]].filter(Boolean).join(" · ");
      return Object.assign(document.createElement("a"), {
        className: "button",
        href: runUrl(truth.id),
        textContent,
      });
    });
  const list = byId("others");
  if (links.join() !== all("a", list).join()) list.replaceChildren(...links);
  setVisible(list, links.length);
}

function draw() {
  if (!byId("waiting")) return; // The page has become the play page.
  showWaiting();
  requireConfirmations();
  if (!isOfflinePage) return;
  all(".mode").forEach(fillCard);
  listOthers();
}

// The page was drawn without these runs, and they may have been saved before this script arrived.
opened.then(({ unsavedRuns }) => {
  waited = unsavedRuns;
});
onJournalChange(draw);
htmx.onLoad(draw);
document.addEventListener("visibilitychange", () => document.hidden || refreshBundle(true));
if (isOfflinePage) setInterval(draw, 30_000); // The next Daily is offered from the device's midnight.
