/** What every page does: CSRF and errors for htmx, questions before forms, and moves left by closed tabs. */
import "./days.js";
import { all, ask, byId, notify } from "./dom.js";
import { drained, isDrained, sendLeftovers } from "./outbox.js";
import { findCrashed } from "./store.js";

/** From the cookie, which stays right when the player signs in again in another tab. */
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf ?? "";

document.addEventListener("htmx:configRequest", (/** @type {any} */ { detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.formData.delete("csrfmiddlewaretoken");
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, (/** @type {any} */ { detail: { elt, xhr } }) => {
    if ("quiet" in elt.dataset) return;
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    notify(explained ? xhr.responseText : "That didn't go through. Check your connection and try again.");
  });
}

const PATIENCE_MS = 600;
let waiting = false;

/** Whether the form should still be sent, now that the wait is over. @param {HTMLFormElement} form */
async function waitForOutbox(form) {
  /** @type {Element | undefined} */
  let notice;
  const timer = setTimeout(() => {
    notice = notify("Waiting until your moves are saved…");
  }, PATIENCE_MS);
  [waiting, form.ariaBusy] = [true, "true"];
  const wanted = await drained();
  [waiting, form.ariaBusy] = [false, null];
  clearTimeout(timer);
  notice?.remove();
  return wanted;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { ask: question, afterOutbox } = form.dataset;
  if (!question && afterOutbox === undefined) return;
  event.preventDefault();
  if (waiting || (question && !(await ask(question)))) return;
  if (afterOutbox !== undefined && !isDrained() && !(await waitForOutbox(form))) return;
  form.csrfmiddlewaretoken.value = csrfToken();
  if (question)
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "confirmed", value: "yes" }));
  // The title page may have been redrawn while the outbox emptied, and only a form in the page can be sent.
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  form.submit();
});

for (const name of ["animationend", "click"]) {
  byId("notices")?.addEventListener(name, ({ target }) =>
    /** @type {Element} */ (target).closest("#notices > *")?.remove(),
  );
}

htmx.onLoad(() => {
  if (all("#share").length) import("./share.js").then(({ offerSharing }) => offerSharing());
});

const ownUrl = byId("stage")?.dataset.movesUrl;
sendLeftovers(ownUrl);
findCrashed().then(() => sendLeftovers(ownUrl));
