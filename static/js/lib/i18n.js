/** Texts in the page's language, under the names that `makemessages` looks for. */

/** @type {{texts?: Record<string, string | string[]>, forms?: string}} See pages/script_texts.py. */
const { texts = {}, forms } = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
const { lang } = document.documentElement;
const numbers = new Intl.NumberFormat(lang || undefined);

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });

/** @param {string} text @param {Values} values For the text's `%(name)s`. */
export const gettext = (text, values = {}) => fill(`${texts[text] ?? text}`, values);

/** @param {string} one @param {string} many @param {number} count Fills `%(count)s`. @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const translated = texts[one]?.[Number(forms?.[count < 200 ? count : 100 + (count % 100)])];
  return fill(translated || (count === 1 ? one : many), { count, ...values });
}
