/** Stylesheets that a page names in a template, and loads only once it needs them. */
import { byId } from "./dom.js";

/** @param {string} id The template's. @returns {Promise<boolean>} Whether they all loaded. */
export async function loadStylesheets(id) {
  const links = [.../** @type {HTMLTemplateElement} */ (byId(id)).content.querySelectorAll("link")];
  const arrivals = links.map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
  document.head.append(...links);
  return (await Promise.allSettled(arrivals)).every(({ status }) => status === "fulfilled");
}
