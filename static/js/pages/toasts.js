/**
 * Joins trophy toasts into one, and tells the server once it has been read. Until then each new page shows it again.
 * In play, a pause follows each toast, and the trophies earned in it come together afterwards.
 */
import { all, byId, csrfToken } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";

const READ_MS = 1500;
const PAUSE_MS = 120_000;
const notices = byId("notices");
let timer = 0;
let pauseTimer = 0;
/** Held back by the pause. @type {HTMLElement[]} */
const waiting = [];

/** @param {HTMLElement} toast @returns {[number, string][]} Each trophy's id and name, oldest first. */
const trophiesOf = (toast) => JSON.parse(toast.dataset.trophies ?? "[]");

/** Merge the others into the newest toast. @param {HTMLElement[]} toasts */
function join(toasts) {
  const trophies = new Map(toasts.flatMap(trophiesOf));
  const newest = toasts[toasts.length - 1];
  for (const toast of toasts.slice(0, -1)) toast.remove();
  newest.dataset.trophies = JSON.stringify([...trophies]);
  if (trophies.size < 2) return;
  const [latest, ...others] = [...trophies.values()].reverse();
  const names = document.createElement("strong");
  names.textContent = others.length === 1 ? `${latest} · ${others[0]}` : `${latest} …`;
  const unseen = Object.assign(document.createElement("i"), { className: "unseen", textContent: others.join(", ") });
  const count = ngettext("%(count)s trophy earned:", "%(count)s trophies earned:", trophies.size);
  all("span", newest)
    .at(-1)
    ?.replaceChildren(count, " ", names, others.length === 1 ? "" : unseen);
}

/** @param {HTMLElement} toast */
function reportRead(toast) {
  const body = new URLSearchParams(trophiesOf(toast).map(([id]) => ["trophy", `${id}`]));
  const headers = { "X-CSRFToken": csrfToken() };
  fetch("/trophies/read/", { method: "POST", body, headers, keepalive: true }).catch(() => {});
}

const inPlay = () => ["playing", "locked"].includes(byId("stage")?.dataset.phase ?? "");

function endPause() {
  clearTimeout(pauseTimer);
  delete notices.dataset.paused;
  notices.append(...waiting.splice(0));
}

function update() {
  clearTimeout(timer);
  const toasts = all(".toast", notices);
  if (toasts.length && "paused" in notices.dataset) {
    waiting.push(...toasts);
    for (const toast of toasts) toast.remove();
    return inPlay() ? undefined : endPause();
  }
  if (toasts.length > 1) return join(toasts);
  // A toast that waits behind another notice has no animation yet.
  if (!document.hidden && toasts[0]?.getAnimations().length) timer = window.setTimeout(reportRead, READ_MS, toasts[0]);
}

new MutationObserver(update).observe(notices, { childList: true });
document.addEventListener("visibilitychange", update);
notices.addEventListener("animationend", ({ target }) => {
  if (!inPlay() || !(/** @type {HTMLElement} */ (target).matches(".toast"))) return;
  notices.dataset.paused = "";
  pauseTimer = window.setTimeout(endPause, PAUSE_MS);
});
notices.addEventListener("click", ({ target }) => {
  const toast = /** @type {HTMLElement} */ (target).closest(".toast");
  if (toast) reportRead(/** @type {HTMLElement} */ (toast));
});
update();
