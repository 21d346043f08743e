/** Picking units in a field, and sending them where the club's offers lead. */

import { sum } from "../board/words.js";
import { helping, playing, repeated } from "./lines.js";

/** @import { Tone } from "../board/map/types.js" */
/** @import { Page } from "./page.js" */
/** @import { Offer } from "./types.js" */

const THINGS = ["army", "fleet", "manned fleet"];

export class Marching {
  /** @type {"move" | "bombard"} */
  mode = "move";
  /** The seat that the move is to help. */
  helped = "";
  /** Picked on the map or with the stepper. With none, the map is for looking around. */
  count = 0;
  /** @type {Offer[]} The ways to one field, among which the player has yet to choose. */
  ways = [];
  #thing = "";
  #page;

  /** @param {Page} page @param {string} field */
  constructor(page, field) {
    this.#page = page;
    this.field = field;
  }

  /** The kinds of unit that can set out from here. */
  get things() {
    return THINGS.filter((thing) => this.#present(thing) > 0 && this.#all.length > 0);
  }

  get thing() {
    const { things } = this;
    if (things.includes(this.#thing)) return this.#thing;
    return things.find((thing) => this.left(thing) > 0) ?? things[0] ?? "";
  }

  get offers() {
    return this.offersFor(this.mode);
  }

  /** @returns {Record<string, Tone>} */
  get targets() {
    return Object.fromEntries(this.offers.map((offer) => [endOf(offer), this.toneOf(offer)]));
  }

  get #all() {
    const offers = this.#page.view.offers[this.field] ?? [];
    return offers.filter(({ kind }) => kind === "move" || kind === "bombard");
  }

  /** A manned fleet's are also its army's landings. @param {string} mode */
  offersFor(mode) {
    const { thing } = this;
    const carried = mode === "move" ? "army" : "fleet";
    const fitting = thing === "manned fleet" ? [thing, carried] : [thing];
    return this.#all.filter((offer) => offer.kind === mode && fitting.includes(offer.thing));
  }

  /** @param {Offer} offer @returns {Tone} */
  toneOf(offer) {
    const { isSea } = this.#page.chart;
    if (offer.hostile) return "attack";
    if (offer.thing !== "army") return "move";
    return isSea(endOf(offer)) ? "board" : isSea(this.field) ? "land" : "move";
  }

  /** How many have no order yet. @param {string} thing */
  left(thing) {
    return Math.max(0, this.#present(thing) - this.#ordered(thing));
  }

  /** @param {string} thing @param {number} count */
  pick(thing, count) {
    this.#thing = thing;
    this.count = Math.max(0, Math.min(count, this.left(thing)));
    this.ways = [];
    if (!this.offers.length) this.mode = "move";
  }

  /** A click on a counter picks one more, and after the last none. @param {string} thing @param {number} step */
  pickMore(thing, step) {
    const count = thing === this.thing ? this.count : 0;
    this.pick(thing, step > 0 && count === this.left(thing) ? 0 : count + step);
  }

  /** A card is never played unasked. @param {string} field */
  goTo(field) {
    this.ways = this.offers.filter((offer) => endOf(offer) === field);
    if (this.ways.length === 1 && !this.#lacksCard(this.ways[0])) this.take(this.ways[0]);
    else this.#page.draw();
  }

  /** @param {Offer} offer */
  take(offer) {
    const page = this.#page;
    const order = repeated(offer.line, this.count || 1);
    const card = this.#lacksCard(offer) ? [playing({ name: offer.needs, blanks: [] }, [])] : [];
    const line = helping(order, offer.kind === "move" ? this.helped : "");
    Object.assign(this, { count: 0, ways: [], helped: "", mode: "move" });
    // The armies aboard may land from where their fleets arrive, so that field is opened next.
    if (offer.thing === "manned fleet") page.marching = new Marching(page, endOf(offer));
    page.give(...card, line);
  }

  /** @param {Offer} offer */
  #lacksCard({ needs }) {
    const { verdicts } = this.#page.draft;
    return !!needs && !verdicts.some(({ mark }) => mark?.kind === "play" && mark.thing === needs);
  }

  /** At sea, the armies are those aboard once the fleets have sailed. @param {string} thing */
  #present(thing) {
    const { view, state, draft, chart } = this.#page;
    const { owner, armies, fleets, manned } = view.fields[this.field];
    const own = Number(owner === state.seat);
    if (thing !== "army") return own * (thing === "fleet" ? fleets - manned : manned);
    if (!chart.isSea(this.field)) return own * armies;
    const arriving = draft.verdicts.filter(
      ({ mark, arrow }) => mark?.thing === "manned fleet" && arrow?.route.at(-1) === this.field,
    );
    const come = sum(arriving.map(({ done }) => done));
    return come && come + own * manned - this.#ordered("manned fleet");
  }

  /** @param {string} thing */
  #ordered(thing) {
    const given = this.#page.draft.verdicts.filter(
      ({ mark, arrow }) => arrow && mark?.field === this.field && mark.thing === thing,
    );
    return sum(given.map(({ done }) => done));
  }
}

/** @param {Offer} offer */
export function endOf({ route }) {
  return route[route.length - 1];
}
