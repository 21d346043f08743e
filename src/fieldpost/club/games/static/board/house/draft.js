/** One of a house rule's lines while it is filled in, blank by blank, from its form's rows. */

import { Filling } from "./basket.js";

/** @import { Basket, Form } from "../types.js" */

/** @typedef {{place: number, name: string, values: string[], value?: string, filling?: Filling}} Blank */

export class Draft {
  /** @type {Record<number, string>} By the blank's place. */
  #chosen = {};
  /** @type {Map<string, Filling>} */
  #fillings = new Map();
  /** Of a standing line: the attack that it waits for. */
  condition = { space: "", moreThan: 0 };

  #isSpace;

  /** @param {Form} form @param {(value: string) => boolean} isSpace */
  constructor(form, isSpace) {
    this.form = form;
    this.#isSpace = isSpace;
  }

  /** The blanks' places, with spaces first: a player thinks of where before how many. */
  get #places() {
    const ranks = this.form.rows[0].map((cell) =>
      typeof cell === "string" && this.#isSpace(cell) ? 0 : 1,
    );
    return [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  }

  /** Up to the first that is still open. Each offers what goes with those before it. */
  get blanks() {
    /** @type {Blank[]} */
    const blanks = [];
    let { rows } = this.form;
    for (const place of this.#places) {
      const name = this.form.blanks[place];
      const cells = rows.map((row) => row[place]);
      if (typeof cells[0] !== "string") {
        blanks.push({ place, name, values: [], filling: this.#filling(place, cells[0]) });
        continue;
      }
      const values = [...new Set(cells.filter((cell) => typeof cell === "string"))];
      const value = values.find((one) => values.length === 1 || one === this.#chosen[place]);
      blanks.push({ place, name, values, value });
      if (value === undefined) break;
      rows = rows.filter((row) => row[place] === value);
    }
    return blanks;
  }

  get isComplete() {
    return this.blanks.every(({ value, filling }) => value !== undefined || filling?.text);
  }

  /** With dots for what is still open. */
  get line() {
    /** @type {(string | undefined)[]} */
    const texts = [];
    for (const { place, value, filling } of this.blanks)
      texts[place] = value ?? (filling?.text || undefined);
    const { space, moreThan } = this.condition;
    const size = moreThan ? ` by more than ${moreThan} units` : "";
    const condition = space ? ` if ${space} is attacked${size}` : "";
    return written(this.form, texts) + condition;
  }

  /** @param {Blank} blank @param {string} value */
  choose({ place, filling }, value) {
    if (filling) filling.space = value;
    else this.#chosen[place] = value;
  }

  /** @param {number} place @param {Basket} basket */
  #filling(place, basket) {
    const key = JSON.stringify([place, basket]);
    const filling = this.#fillings.get(key) ?? new Filling(basket);
    this.#fillings.set(key, filling);
    return filling;
  }
}

/** @param {Form} form @param {(string | undefined)[]} [texts] What stands in its blanks so far. */
export function written({ text, blanks }, texts = []) {
  return text.replace(/\{(\d+)\}/g, (_, n) => texts[n] ?? (blanks[n] === "(s)" ? "s" : "…"));
}
