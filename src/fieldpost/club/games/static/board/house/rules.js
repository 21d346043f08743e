/** The house rules of this game in words. The page has them, since they never change. */

import { h } from "../dom.js";
import { titled } from "../words.js";

/** @type {Record<string, {title: string, description: string, group: string}>} By name. */
export const HOUSE_RULES = JSON.parse(document.getElementById("house-rules")?.textContent ?? "{}");
export const HAS_HOUSE_RULES = Object.keys(HOUSE_RULES).length > 0;

/** Of a house rule, or else of a base game's technology. @param {string} name */
export function titleOf(name) {
  return HOUSE_RULES[name]?.title ?? titled(name);
}

/** @param {string} name */
export function descriptionOf(name) {
  return HOUSE_RULES[name]?.description.replaceAll("`", "");
}

/** @param {string} name @param {string} [text] */
export function ruleLink(name, text = titleOf(name)) {
  const href = `${document.getElementById("board")?.dataset.houseRules}#${name}`;
  return h("a", { href, target: "_blank", title: descriptionOf(name) }, text);
}
