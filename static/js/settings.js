/** The settings page: a change of look shows at once, while htmx saves it, and a new token is ready to copy. */
import { byId } from "./dom.js";

byId("settings").addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  byId("saved").textContent = "";
  if (name === "theme" || name === "appearance") document.documentElement.dataset[name] = value;
});

addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "secret") target.select();
});
