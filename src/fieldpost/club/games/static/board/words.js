/** Numbers and names as they are read out. */

/** @import { Army } from "./types.js" */

/** @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** "long-range-aircraft" becomes "Long range aircraft". @param {string} name */
export function titled(name) {
  return capitalised(name.replaceAll("-", " "));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As orders write it: "3 inf, 1 arm". @param {Army} army */
export function armyText(army) {
  return Object.entries(army)
    .filter(([, count]) => count)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", ");
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** By the alphabet, with SZ 9 before SZ 10. @param {string[]} names */
export function inOrder(names) {
  return names.toSorted(new Intl.Collator("en", { numeric: true }).compare);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
