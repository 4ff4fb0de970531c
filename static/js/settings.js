/** Show a change of look at once, while htmx saves it. */
import { byId } from "./dom.js";

byId("settings").addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  byId("saved").textContent = "";
  if (name === "theme" || name === "appearance") document.documentElement.dataset[name] = value;
});
