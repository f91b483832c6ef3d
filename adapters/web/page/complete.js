// What to offer for a line that is being typed: commands, or the values of one command's argument.

/**
 * @import {Command} from "./api.js"
 * @typedef {{line: string, label: string, about: string}} Offer Taking it puts `line` in the input.
 */

/** A Chinese keyboard may type the slash, and the letters, at full width. */
const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
const squeeze = (/** @type {string} */ text) => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

/**
 * The offers, and whether Enter should take the first. It does not if the line can be sent as it is.
 * @param {Command[]} commands
 * @param {string} line
 * @returns {{offers: Offer[], takesFirst: boolean}}
 */
export function complete(commands, line) {
  if (!fold(line).startsWith("/")) return { offers: [], takesFirst: false };
  const typed = fold(line).slice(1);
  const named = commands.filter((command) => command.words.some((word) => fold(word).startsWith(typed)));
  // A match of the name goes before a match of an alias.
  named.sort((one, other) => Number(other.name.startsWith(typed)) - Number(one.name.startsWith(typed)));
  const offers = named.map(({ name, about }) => ({ line: `/${name} `, label: `/${name}`, about }));
  const isWhole = named.some(({ words }) =>
    words.some((word) => fold(word) === typed || fold(word).startsWith(`${typed.trim()} `)),
  );
  const values = commands.flatMap((command) => valuesOf(command, typed));
  return { offers: [...offers, ...values], takesFirst: offers.length > 0 && !isWhole };
}

/**
 * The values that have each word after the command in one of their names.
 * @param {Command} command
 * @param {string} typed
 * @returns {Offer[]}
 */
function valuesOf({ name, words, values }, typed) {
  const word = words.map(fold).find((it) => typed.startsWith(`${it} `));
  if (!word) return [];
  const wanted = typed.slice(word.length).split(" ").map(squeeze);
  return values
    .filter(({ names }) => wanted.every((part) => names.some((it) => squeeze(it).includes(part))))
    .map(({ value, label }) => ({ line: `/${name} ${value}`, label: value, about: label }));
}
