/** Before a form is sent: ask for confirmation, wait for unsaved moves, and ignore a second press. */

import { ask, csrfToken, notify, setHiddenField } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { journal, onJournalChange, opened, sender } from "../sync/device.js";

const NOTICE_DELAY_MS = 600;
const SIGN_OUT_WAIT_MS = 1500;
/** After this long a form may be sent again: the response may have been a download, or been cancelled. */
const REPEAT_MS = 5000;

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();
/** @type {Set<() => void>} */
const waiters = new Set();

/** Each returns true if it handled the form without the server. @type {((form: HTMLFormElement) => Promise<boolean>)[]} */
export const handlers = [];

const isSaved = () => !sender.ready().length && !journal.all("change").length;

onJournalChange(() => {
  if (waiters.size && (isSaved() || sender.problem === "signed-out")) for (const resolve of waiters) resolve();
});

/** Whether all was saved, before the player played on or `limit` passed. @param {number} [limit] */
async function waitUntilSaved(limit) {
  if (isSaved()) return true;
  /** @type {Element | undefined} */
  let notice;
  const timer = setTimeout(() => {
    notice = notify(gettext("Waiting until your moves are saved…"));
  }, NOTICE_DELAY_MS);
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

/** Signing out discards unsaved moves only if the player agrees. @param {HTMLFormElement} form */
async function maySignOut(form) {
  await waitUntilSaved(SIGN_OUT_WAIT_MS);
  if (![...journal.pending(), ...journal.all("refused")].length) return true;
  if (!(await ask("ask-unsaved"))) return false;
  setHiddenField(form, "discard_unsaved", "yes");
  return true;
}

/** Whether the form should go to the server. @param {HTMLFormElement} form */
async function maySubmit(form) {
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
  const wanted = await maySubmit(form);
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
