/** A blank that is filled with units: from shelves, within a budget, and perhaps space by space. */

import { h } from "../dom.js";
import { row, stepper } from "../parts/controls.js";
import { sum } from "../words.js";

/** @import { Board } from "../board.js" */
/** @import { Basket, Shelf } from "../types.js" */

/** @typedef {{shelf: Shelf, kind: string, space: string, count: number}} Lot */

export class Filling {
  /** @type {Lot[]} */
  #lots = [];

  /** @param {Basket} basket */
  constructor(basket) {
    this.basket = basket;
    /** Empty if its units need no place. */
    this.spaces = [...new Set(basket.shelves.flatMap(({ spaces }) => spaces))];
    /** The one whose shelves are shown. */
    this.space = this.spaces.length === 1 ? this.spaces[0] : "";
  }

  /** As `fieldpost.referee.live.forms` wants it. Empty while nothing is taken. */
  get text() {
    const lots = this.#lots.filter(({ count }) => count);
    const written = lots.map(({ shelf, count, kind, space }) =>
      [shelf.power, count, kind, space && `in ${space}`].filter(Boolean).join(" "),
    );
    return written.join(this.spaces.length ? "; " : ", ");
  }

  get #left() {
    const cost = sum(this.#lots.map(({ shelf, kind, count }) => count * (shelf.prices[kind] ?? 0)));
    return (this.basket.budget ?? Infinity) - cost;
  }

  /** @param {Board} board @param {string} power Whose the units are, if a shelf does not say. */
  draw(board, power) {
    const { shelves, budget } = this.basket;
    const here = shelves.filter(({ spaces }) => !spaces.length || spaces.includes(this.space));
    const mixed = new Set(here.map((shelf) => shelf.power)).size > 1;
    const rows = here.flatMap((shelf) =>
      Object.keys(shelf.most).map((kind) => this.#row(board, shelf, kind, power, mixed)),
    );
    return [
      rows.length > 0 && h("ul.rows", {}, rows),
      budget !== null && h("p.tally", {}, h("b", {}, this.#left), ` of ${budget} left`),
    ];
  }

  /** @param {Board} board @param {Shelf} shelf @param {string} kind @param {string} power @param {boolean} mixed */
  #row(board, shelf, kind, power, mixed) {
    const { pictures } = board;
    const alike = this.#lots.filter((lot) => lot.shelf === shelf && lot.kind === kind);
    const space = shelf.spaces.length ? this.space : "";
    const lot = alike.find((one) => one.space === space) ?? { shelf, kind, space, count: 0 };
    const price = shelf.prices[kind] ?? 0;
    const stocked = shelf.most[kind] - sum(alike.map(({ count }) => count));
    const more = Math.min(stocked, price ? Math.floor(this.#left / price) : Infinity);
    /** @param {number} count */
    const set = (count) => {
      lot.count = count;
      if (!this.#lots.includes(lot)) this.#lots.push(lot);
      board.draw();
    };
    const name = pictures.nameOf(kind);
    return row(
      pictures.unit(shelf.power ?? power, kind),
      name,
      mixed && shelf.power,
      price > 0 && h("span.price", { title: `${price} each` }, price),
      stepper(
        mixed ? `${shelf.power} ${name}` : name,
        { value: lot.count, most: lot.count + more },
        set,
      ),
    );
  }
}
