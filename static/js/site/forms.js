/** What stands between a press and a form's request: a question, unsaved moves, and a press that came before. */

import { ask, csrfToken, notify, setHiddenField } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { follow, journal, opened, sender } from "../sync/device.js";

const PATIENCE_MS = 600;
const SIGN_OUT_PATIENCE_MS = 1500;
/** After this long the answer may have been a download, or been given up on. */
const REPEAT_MS = 5000;

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();
/** @type {Set<() => void>} */
const waiters = new Set();

/** Takes a form that a script can answer by itself, and says whether it did. @type {((form: HTMLFormElement) => Promise<boolean>)[]} */
export const handlers = [];

const isSaved = () => !sender.ready().length && !journal.all("change").length;

follow(() => {
  if (waiters.size && (isSaved() || sender.trouble === "signed-out")) for (const resolve of waiters) resolve();
});

/** Whether all was saved, before the player played on or `limit` passed. @param {number} [limit] */
async function waitUntilSaved(limit) {
  if (isSaved()) return true;
  /** @type {Element | undefined} */
  let notice;
  const timer = setTimeout(() => {
    notice = notify(gettext("Waiting until your moves are saved…"));
  }, PATIENCE_MS);
  sender.send();
  const saved = await new Promise((resolve) => {
    waiters.add(() => resolve(true));
    document.addEventListener("played", () => resolve(false), { once: true });
    if (limit) setTimeout(resolve, limit, false);
  });
  waiters.clear();
  clearTimeout(timer);
  notice?.remove();
  return saved;
}

/** Unsaved moves go with the player only if they say so. @param {HTMLFormElement} form */
async function maySignOut(form) {
  await waitUntilSaved(SIGN_OUT_PATIENCE_MS);
  if (![...journal.pending(), ...journal.all("refused")].length) return true;
  if (!(await ask("ask-unsaved"))) return false;
  setHiddenField(form, "discard_unsaved", "yes");
  return true;
}

/** Whether the form should go to the server. @param {HTMLFormElement} form */
async function clear(form) {
  await opened;
  if (form.action.endsWith("/accounts/logout/")) return maySignOut(form);
  const question = form.dataset.ask;
  if (question && !(await ask(question))) return false;
  setHiddenField(form, "confirmed", question ? "yes" : "");
  for (const handle of handlers) if (await handle(form)) return false;
  return !form.matches("[data-after-outbox], [data-start]") || waitUntilSaved();
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  const busy = form.ariaBusy || form.matches(".htmx-request") || Date.now() - (sentAt.get(form) ?? 0) < REPEAT_MS;
  const waits = form.matches("[data-ask], [data-after-outbox], [data-start], [action$='/accounts/logout/']");
  if (busy) event.stopImmediatePropagation();
  if (busy || waits) event.preventDefault();
  if (busy || !waits) return;
  form.ariaBusy = "true";
  const wanted = await clear(form);
  form.ariaBusy = null;
  if (!wanted) return;
  sentAt.set(form, Date.now());
  setHiddenField(form, "csrfmiddlewaretoken", csrfToken());
  // The title page may have been redrawn meanwhile, and only a form in the page can be sent.
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  form.submit();
}

document.addEventListener("submit", submit, true);
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented) sentAt.set(/** @type {HTMLFormElement} */ (target), Date.now());
});
