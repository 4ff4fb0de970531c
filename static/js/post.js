/** One request of the move route. */

const TIMEOUT_MS = 10000;

/**
 * Send a batch with htmx. It swaps in trophies and the result; the board and figures are ours to draw,
 * since the player may be ahead of this answer.
 * @param {HTMLElement} source @param {string} url @param {object} values
 * @returns {Promise<{status: number, board?: HTMLElement?}>}
 */
export async function post(source, url, values) {
  let answer = { status: 0, board: /** @type {HTMLElement?} */ (null) };
  /** @param {any} event */
  const read = ({ detail }) => {
    const template = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse });
    answer = { status: detail.xhr.status, board: template.content.querySelector("#board[data-truth]") };
    const onItsPage = document.getElementById("moves")?.getAttribute("action") === url;
    for (const part of template.content.querySelectorAll("#board, #score, #best")) part.remove();
    if (!onItsPage) template.content.querySelector("#result")?.remove();
    detail.serverResponse = template.innerHTML.trim();
    detail.shouldSwap = Boolean(answer.board && detail.serverResponse);
    detail.isError = false;
  };
  source.setAttribute("hx-request", `{"timeout": ${TIMEOUT_MS}}`);
  source.addEventListener("htmx:beforeSwap", read);
  await htmx.ajax("POST", url, { source, target: source, swap: "none", values }).catch(() => {});
  source.removeEventListener("htmx:beforeSwap", read);
  return answer;
}
