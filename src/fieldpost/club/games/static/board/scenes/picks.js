/** The units that are picked in one space, cargo included. */

import { keyOf } from "../position.js";
import { sum } from "../words.js";

/** @import { Stack, View } from "../types.js" */

/** @typedef {{key: string, stack: Stack, ship: Stack | null}} Lot A stack, or cargo and its ships. */

export class Picks {
  /** @type {Record<string, number>} By the lot's key. */
  counts = {};
  #view;

  /** @param {View} view @param {string} space */
  constructor(view, space) {
    this.#view = view;
    this.space = space;
    this.stacks = view.spaces[space]?.stacks ?? [];
    /** @type {Lot[]} Those that can be given an order. */
    this.lots = this.stacks
      .flatMap((stack) => [
        { key: keyOf(stack), stack, ship: null },
        ...(stack.cargo ?? []).map((load) => ({
          key: `${keyOf(stack)}/${keyOf(load)}`,
          stack: load,
          ship: stack,
        })),
      ])
      .filter(({ stack }) => stack.movable);
  }

  get ids() {
    return this.lots.flatMap((lot) => lot.stack.ids.slice(0, this.count(lot)));
  }

  /** For the map, which marks a ship whose cargo is picked. */
  get counters() {
    /** @type {Record<string, number>} */
    const counters = {};
    for (const lot of this.lots) {
      const { stack, ship } = lot;
      const key = keyOf(ship ?? stack);
      const each = ship ? stack.ids.length / ship.ids.length : 1;
      counters[key] = Math.max(counters[key] ?? 0, Math.ceil(this.count(lot) / each));
    }
    return counters;
  }

  /** @param {Lot} lot */
  count({ key }) {
    return this.counts[key] ?? 0;
  }

  /**
   * The lots that a click on a counter means: the cargo that was hit, the stack itself, or
   * the cargo of a ship that can go no further.
   * @param {string} key @param {number | null} cargo
   */
  under(key, cargo) {
    const carried = this.lots.filter(({ ship }) => ship && keyOf(ship) === key);
    const hit = carried.filter(
      ({ stack, ship }) => cargo !== null && ship?.cargo?.[cargo] === stack,
    );
    const own = this.lots.filter((lot) => lot.key === key);
    return [hit, own, carried].find((lots) => lots.length) ?? [];
  }

  /** @param {Lot} lot @param {number} count */
  set(lot, count) {
    this.counts[lot.key] = Math.max(0, Math.min(count, lot.stack.ids.length));
    if (this.#type(lot)?.deck && this.#view.phase === "non-combat moves") this.#manDecks();
  }

  /** All that can move together: ships leave their cargo aboard. */
  all() {
    const outside = this.lots.filter(({ ship }) => !ship);
    for (const lot of outside.length ? outside : this.lots) this.set(lot, Infinity);
  }

  /** The aircraft that have flown and have yet to land. Those with the least range go first. */
  airborne() {
    const flown = this.lots.filter((lot) => this.#type(lot)?.domain === "air");
    /** @param {Lot} lot */
    const range = ({ stack }) => stack.range_left ?? Infinity;
    const [first] = flown.sort((a, b) => range(a) - range(b));
    if (first) this.set(first, Infinity);
  }

  /** A carrier would otherwise sail from under its own fighters. */
  #manDecks() {
    let room = sum(this.lots.map((lot) => this.count(lot) * (this.#type(lot)?.deck ?? 0)));
    for (const lot of this.lots) {
      if (!this.#type(lot)?.lands_on_decks || lot.stack.range_left) continue;
      this.counts[lot.key] = Math.min(room, lot.stack.ids.length);
      room -= this.count(lot);
    }
  }

  /** @param {Lot} lot */
  #type({ stack }) {
    return this.#view.units.find(({ kind }) => kind === stack.kind);
  }
}
