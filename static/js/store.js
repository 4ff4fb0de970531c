/** Outboxes in the browser's storage, one for each run and tab. If storage fails, play goes on from memory. */

/**
 * @typedef {{url: string, truth: import("./position.js").Truth, sent: {id: string, actions: string}?,
 *   waiting: string, savedAt?: number, closed?: boolean}} Box
 */

const PREFIX = "twofold:outbox:";
const KEEP_MS = 180 * 864e5;

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

const tab = randomId();
// A tab that crashes cannot mark its outbox closed, but it does let go of this lock.
navigator.locks?.request(tab, () => new Promise(() => {}));

/** @param {Box} box @param {boolean} closed */
export function save(box, closed = false) {
  const key = `${PREFIX}${box.url}:${tab}`;
  try {
    if (!box.sent?.actions && !box.waiting) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ ...box, closed, savedAt: Date.now() }));
  } catch {}
}

/** The other tabs' outboxes. */
function others() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !key.endsWith(tab));
  } catch {
    return [];
  }
}

/** @param {string} key @returns {Box?} */
function read(key) {
  try {
    const box = JSON.parse(localStorage[key]);
    if (Date.now() - box.savedAt < KEEP_MS) return box;
  } catch {}
  localStorage.removeItem(key);
  return null;
}

/** @type {Set<string>} */
const crashed = new Set();

/** Find the outboxes whose tabs are gone without a word. */
export async function findCrashed() {
  const keys = others();
  const held = keys.length ? ((await navigator.locks?.query())?.held ?? []) : [];
  for (const key of keys) if (!held.some(({ name }) => key.endsWith(`:${name}`))) crashed.add(key);
}

/** Take over one outbox that no tab owns. @param {(url: string) => boolean} wanted */
export function adopt(wanted) {
  for (const key of others()) {
    const box = read(key);
    if (box && (box.closed || crashed.has(key)) && wanted(box.url)) {
      save(box);
      localStorage.removeItem(key);
      return box;
    }
  }
  return null;
}
