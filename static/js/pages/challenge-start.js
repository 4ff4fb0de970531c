/** A named player goes straight into the game. Submitting before load keeps this page out of the history. */
import { byId } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("accept"));
form.ariaBusy = "true";
form.submit();
