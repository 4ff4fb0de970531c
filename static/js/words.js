/** Texts in the page's language, under the names that `makemessages` looks for. */

/** @type {Record<string, string | string[]>} */
const catalogue = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
const { lang } = document.documentElement;
const numbers = new Intl.NumberFormat(lang);

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });

/** @param {string} text @param {Values} values For the text's `%(name)s`. */
export const gettext = (text, values = {}) => fill(`${catalogue[text] ?? text}`, values);

/** @param {string} one @param {string} many @param {number} count Fills `%(count)s`. @param {Values} values */
export function ngettext(one, many, count, values = {}) {
  const forms = catalogue[one] ?? [one, many];
  return fill(forms[Math.min(Number(count !== 1), forms.length - 1)], { count, ...values });
}
