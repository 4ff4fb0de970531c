/** The import page. A file that is chosen, dropped or pasted is sent at once, and so is text pasted outside the field. */

import { byId, notify } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("import"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const progress = byId("progress");

function sendFile() {
  const file = chooser.files?.[0];
  if (!file) return;
  if (file.size <= Number(chooser.dataset.mostBytes)) {
    showProgress();
    form.submit();
  } else {
    notify(chooser.dataset.tooLarge ?? "");
    chooser.value = "";
  }
}

function showProgress() {
  progress.textContent = progress.dataset.words ?? "";
}

/** @param {Event} event @param {DataTransfer?} transfer */
function takeFile(event, transfer) {
  if (!transfer?.files.length) return;
  event.preventDefault();
  const first = new DataTransfer();
  first.items.add(transfer.files[0]);
  chooser.files = first.files;
  sendFile();
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  if (event.clipboardData?.files.length) return takeFile(event, event.clipboardData);
  const pasted = event.target !== text && event.clipboardData?.getData("text");
  if (!pasted) return;
  text.value = pasted;
  form.requestSubmit();
}

chooser.classList.add("unseen");
chooser.addEventListener("change", sendFile);
form.addEventListener("submit", showProgress);
addEventListener("paste", onPaste);
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dragging");
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", (event) => {
  form.classList.remove("dragging");
  takeFile(event, event.dataTransfer);
});
// After Back, a file left in the chooser would be sent in place of pasted text.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  chooser.value = "";
  progress.textContent = "";
});
// One may have been chosen before this script arrived. Sent any sooner, it would take this page out of the history.
if (chooser.files?.length) addEventListener("load", () => setTimeout(sendFile));
