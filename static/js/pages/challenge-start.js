/** A player with a name goes straight into the game. Sent before the page has loaded, the form leaves Back no stop here. */
import { byId } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("accept"));
form.ariaBusy = "true";
form.submit();
