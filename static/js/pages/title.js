/** The title page, from the server or the device: runs that wait to be saved, and games that start from a ticket. */

import { all, byId, notifyFailure, reveal, write } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { reloadUnlessLeaving } from "../lib/navigation.js";
import { handlers } from "../site/forms.js";
import { follow, hasCurrentKit, isShell, journal, restock, sender, store } from "../sync/device.js";
import { positionOf } from "../sync/journal.js";
import { begin, bestsOf, kitOf, todaysDaily, wouldBeAbandoned } from "../sync/offline-bundle.js";
import { addressOf } from "../sync/requests.js";
import { tellWorker, worksOffline } from "../sync/service-worker.js";

let waited = 0;

/** @param {HTMLElement} element A form or card of a mode. @param {string} mode */
function placeOf(element, mode) {
  if (mode !== "daily") return { line: journal.latest(mode) };
  const named = kitOf(journal)?.dailies.find(({ puzzle }) => puzzle === Number(element.dataset.puzzle));
  const daily = isShell ? todaysDaily(journal) : named;
  return { daily, line: daily && journal.latest(mode, daily.puzzle) };
}

handlers.push(async (form) => {
  const mode = form.dataset.start;
  if (!mode || !worksOffline() || !(isShell || hasCurrentKit())) return false;
  const { daily, line } = placeOf(form, mode);
  const id =
    mode === "daily" ? daily && (line?.truth.id ?? begin(journal, mode, undefined, daily)) : begin(journal, mode, line);
  if (!id && isShell) notifyFailure(gettext("That game cannot start until the server is back."));
  if (!id) return isShell;
  await Promise.all([tellWorker(), store.flush()]);
  location.assign(daily ? addressOf(id) : `/play/${mode}/`);
  // The form stays busy while the page leaves, so that a second press spends no second ticket.
  return new Promise((resolve) => setTimeout(resolve, 3000, true));
});

function showWaiting() {
  const count = new Set(journal.pending().map(({ truth }) => truth.id)).size;
  const reasons = [...sender.held.values()].map(({ why }) => why);
  const words = ngettext("%(count)s run is waiting to be saved.", "%(count)s runs are waiting to be saved.", count);
  const sign = byId("waiting");
  if (sign) write(sign, count ? [words, ...reasons].join(" ") : "");
  reveal(sign, count && (isShell || sender.trouble || sender.held.size));
  if (waited > count && byId("title") && !isShell) htmx.trigger(document.body, "refresh");
  else if (waited && !count) reloadUnlessLeaving(); // The server is back, and can draw this page itself.
  waited = count;
}

/** A run may have grown on this device since the page was drawn. */
function markQuestions() {
  for (const form of all("[data-start]")) {
    const mode = form.dataset.start ?? "";
    if (mode !== "daily" && wouldBeAbandoned(journal.latest(mode))) form.dataset.ask = "ask-abandon";
  }
}

/** @param {HTMLElement} card One of the device's own title page. */
function fillCard(card) {
  const mode = card.dataset.mode ?? "";
  const { daily, line } = placeOf(card, mode);
  const position = line && positionOf(line);
  const open = position && position.phase !== "ended";
  const [heading, best, assisted, now, carryOn, result, start] = all("h2, dd, a, form", card);
  const bests = bestsOf(journal, mode);
  if (daily) write(heading, daily.title);
  write(best, bests[0] || "–");
  write(assisted, bests[1]);
  reveal(assisted.parentElement, bests[1]);
  write(now, position?.state.score ?? "");
  reveal(now.parentElement, open || (daily && line));
  for (const link of [carryOn, result]) link.setAttribute("href", line ? addressOf(line.truth.id) : "/");
  reveal(carryOn, open);
  reveal(result, daily && line && !open);
  reveal(start, !(daily && line));
}

/** The open runs that no card shows: yesterday's Daily, practice and challenges. */
function listOthers() {
  const carded = all("[data-mode] a").map((link) => link.getAttribute("href"));
  const isInPlace = (/** @type {import("../sync/journal.js").Truth} */ { counts, puzzle }) => counts && !puzzle;
  const ids = new Set(journal.lines((truth) => truth.mode && !isInPlace(truth)).map(({ truth }) => truth.id));
  const lines = [...ids].filter((id) => !carded.includes(addressOf(id))).map((id) => journal.line(id));
  /** @type {Record<string, string>} */
  const kinds = { practice: gettext("Practice"), challenge: gettext("Challenge") };
  const links = lines
    .filter((line) => positionOf(line).phase !== "ended")
    .map(({ truth }) => {
      const textContent = [truth.title, kinds[truth.kind]].filter(Boolean).join(" · ");
      return Object.assign(document.createElement("a"), {
        className: "button",
        href: addressOf(truth.id),
        textContent,
      });
    });
  const list = byId("others");
  if (links.join() !== all("a", list).join()) list.replaceChildren(...links);
  reveal(list, links.length);
}

function draw() {
  showWaiting();
  markQuestions();
  if (!isShell) return;
  all("[data-mode]").forEach(fillCard);
  listOthers();
}

follow(draw);
htmx.onLoad(draw);
document.addEventListener("visibilitychange", () => document.hidden || restock(true));
if (isShell) setInterval(draw, 30_000); // The next Daily is offered from the device's midnight.
