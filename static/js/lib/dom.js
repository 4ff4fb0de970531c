/** Small helpers for the page. */

/** An element that the template guarantees. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** Skips the DOM write if the text is unchanged. @param {Element} element @param {string | number} text */
export function setText(element, text) {
  const words = typeof text === "number" ? grouped.format(text) : text;
  if (element.textContent !== words) element.textContent = words;
}

const grouped = new Intl.NumberFormat(document.documentElement.lang || undefined);

/** @param {Element?} element @param {unknown} shown */
export const setVisible = (element, shown) => element?.toggleAttribute("hidden", !shown);

/** @param {HTMLFormElement} form @param {string} name @param {string} value */
export function setHiddenField(form, name, value) {
  const field = form.querySelector(`input[name=${name}]`) ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name, value });
}

/** @param {string} name */
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";

/** From the cookie, which stays right when the player signs in again in another tab. */
export const csrfToken = () => cookie("csrftoken") || (document.body.dataset.csrf ?? "");

/** Show a notice, until it is tapped or times out. @param {string} text */
export function notify(text) {
  if (all(".notice", byId("notices")).some((shown) => shown.textContent === text)) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice warning passing", textContent: text });
  byId("notices").prepend(notice);
  return notice;
}

/** Say that an action failed, in place of any earlier failure. @param {string} text */
export function notifyFailure(text) {
  forgetFailure();
  notify(text)?.classList.add("failure");
}

export function forgetFailure() {
  for (const notice of all("#notices .failure")) notice.remove();
}

/** Ask a dialog's question. Esc declines. @param {string} id @returns {Promise<boolean>} */
export function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.showModal();
  return new Promise((resolve) => {
    // "close" fires a frame late, by when a quick player may have moved or reopened the dialog.
    dialog.onsubmit = ({ submitter }) => resolve(submitter?.getAttribute("value") === "yes");
    dialog.onclose = () => dialog.open || resolve(false);
  });
}

const STRAY_TAP_MS = 700;

/** For controls that appear where the player may still be tapping. @param {Element[]} elements */
export function ignoreStrayTaps(...elements) {
  for (const { classList } of elements) {
    classList.add("untouchable");
    setTimeout(() => classList.remove("untouchable"), STRAY_TAP_MS);
  }
}

/** For a module that is fetched late, when the connection may be gone. The page works without it. */
export const ignoreLoadFailure = () => {};
