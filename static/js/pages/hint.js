/** The Hint button of a practice run. The server can only advise on a board that it has, so it waits for saving. */
import { byId, notify } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const form = /** @type {HTMLFormElement} */ (byId("hint"));
const advice = byId("advice");
const frame = /** @type {HTMLElement} */ (byId("board").closest(".frame"));
/** The board that a hint is wanted for, or is shown on. */
let wanted = "";
/** Sends the request that is waiting for moves to be saved. @type {(() => void)?} */
let waiting = null;

function update() {
  // The page can switch to another run, which may not have hints.
  form.hidden = byId("stage").dataset.run !== form.dataset.run;
  const { cells, pending } = byId("board").dataset;
  if (cells !== wanted || form.hidden) {
    [wanted, waiting] = ["", null];
    if (advice.firstChild) advice.replaceChildren();
  } else if (waiting && pending === "0") {
    waiting();
    waiting = null;
  }
}

form.addEventListener("htmx:confirm", (/** @type {any} */ event) => {
  event.preventDefault();
  [wanted, waiting] = [byId("board").dataset.cells ?? "", () => event.detail.issueRequest(true)];
  if (byId("board").dataset.pending === "0") return update();
  advice.replaceChildren(/** @type {HTMLTemplateElement} */ (byId("hint-waits")).content.cloneNode(true));
});
for (const name of ["htmx:responseError", "htmx:sendError"]) {
  for (const asker of [form, advice]) asker.addEventListener(name, () => advice.replaceChildren());
}
advice.addEventListener("htmx:afterSwap", () => {
  const { cells } = /** @type {HTMLElement?} */ (advice.firstElementChild)?.dataset ?? {};
  if (cells === wanted) return;
  advice.replaceChildren();
  if (wanted && !waiting) notify(gettext("This run was continued somewhere else. Reload the page for a hint."));
});
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey, repeat }) => {
  const plain = !(altKey || ctrlKey || metaKey || repeat || document.querySelector(":modal"));
  if (plain && key?.toUpperCase() === "I" && !form.hidden && byId("stage").dataset.phase === "playing")
    form.requestSubmit();
});
frame.classList.add("marked");
frame.append(advice);
const watched = { subtree: true, attributeFilter: ["data-cells", "data-pending", "data-run"] };
new MutationObserver(update).observe(byId("stage"), watched);
