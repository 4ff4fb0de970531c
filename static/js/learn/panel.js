/** The words and buttons around a lesson's board. */

import { all, byId, setText, setVisible } from "../lib/dom.js";

/** Show the controls that name this scene in `data-scenes`. @param {string} scene */
export function showControls(scene) {
  byId("lesson").dataset.scene = scene;
  for (const part of all("[data-scenes]")) setVisible(part, part.dataset.scenes?.split(" ").includes(scene));
}

/** Begin a step. Its heading takes the focus, so that a screen reader reads it. @param {string} scene @param {string} words */
export function begin(scene, words) {
  showControls(scene);
  setText(byId("prompt"), words);
  clearNotes();
  byId("prompt").focus();
}

const clearNotes = () => byId("notes").replaceChildren();

/** @param {string} words @param {string} [lead] Goes first, in bold. @param {boolean} [isRight] */
export function addNote(words, lead = "", isRight = undefined) {
  const note = document.createElement("p");
  if (isRight !== undefined) note.dataset.grade = isRight ? "best" : "blunder";
  note.append(Object.assign(document.createElement("strong"), { textContent: lead }), ` ${words}`);
  byId("notes").append(note);
}

/** @type {typeof addNote} */
export function setNote(...note) {
  clearNotes();
  addNote(...note);
}
