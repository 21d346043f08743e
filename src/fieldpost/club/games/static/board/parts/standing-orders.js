/** Standing orders: those in force, and a draft of new ones for one space or for everywhere. */

import { h } from "../dom.js";
import { button, iconButton, primary, section } from "./controls.js";
import { LossOrder } from "./loss-order.js";
import { Terms } from "./terms.js";

/** @import { Board } from "../board.js" */
/** @import { Standing, StandingChoice } from "../types.js" */

export const EVERYWHERE = "";

/** @type {Record<string, string>} */
const MATTERS = {
  escape: "Submarines",
  intercept: "Interceptors",
  land: "If the carrier sinks",
  asking: "Where you have a choice",
  house: "Where a house rule gives you a choice",
};

export class StandingOrders {
  /** @type {string | null} Null until one is chosen. */
  space = null;
  /** @type {{prefix: string, order: LossOrder | null, choices: StandingChoice[]} | null} */
  #draft = null;
  /** The order of losses as it was offered, or last sent. */
  #kept = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.terms = new Terms(board);
  }

  /** The order of losses, if it has been rearranged and not yet sent. */
  get unkept() {
    return this.#losses === this.#kept ? "" : this.terms.apply(this.#losses, true);
  }

  get #losses() {
    const { prefix, order } = this.#draft ?? {};
    return order ? prefix + order.text : this.#kept;
  }

  /** @param {string} space */
  async choose(space) {
    const board = this.#board;
    this.space = space;
    this.#draft = null;
    const offered = await board.game.standingChoices(space);
    if (!offered || this.space !== space) return;
    const { prefix, units, choices } = offered;
    this.#draft = { prefix, order: units.length ? new LossOrder(board, units) : null, choices };
    this.#kept = this.#losses;
    board.draw();
  }

  /** Those together that are cancelled together. */
  inForce() {
    const board = this.#board;
    const { standing } = board.view;
    const places = [...new Map(standing.map(({ cancel, space }) => [cancel, space]))];
    const given = places.map(([cancel, space]) =>
      h(
        "li",
        { "data-key": cancel, ...board.pointsAt(space) },
        h("div.orders", {}, standing.filter((order) => order.cancel === cancel).map(marked)),
        iconButton(cancel, "close", () => board.send(cancel)),
      ),
    );
    return given.length > 0 && section("In force", h("ul.given", {}, given));
  }

  losses() {
    return this.#draft?.order?.draw();
  }

  /** @param {typeof button | typeof primary} kind */
  keepLosses(kind) {
    const keep = () => this.#board.send(this.terms.apply((this.#kept = this.#losses), true));
    return this.#draft?.order ? kind("Keep this order of losses", keep) : null;
  }

  /** The choices on each matter but losses. @param {string} [except] */
  others(except) {
    return Object.entries(MATTERS).flatMap(([matter, heading]) => {
      const all = this.#draft?.choices ?? [];
      const choices = all.filter((one) => matterOf(one) === matter);
      if (!choices.length || matter === except) return [];
      return section(heading, h("div.choices", {}, choices.map((one) => this.#choice(one))));
    });
  }

  /** @param {StandingChoice} choice */
  #choice({ label, orders, space, conditional }) {
    const board = this.#board;
    const bare = (/** @type {Standing} */ { text }) => text.replace(/^Openly: | if attacked by .*/g, "");
    const attributes = {
      "data-key": label,
      "aria-pressed": board.view.standing.map(bare).includes(orders),
      onclick: () => board.send(this.terms.apply(orders, conditional)),
    };
    return h("button.toggle", { ...attributes, ...board.pointsAt(space) }, label);
  }
}

/** Each house rule is a matter of its own, but they share a heading. @param {StandingChoice} choice */
function matterOf({ matter }) {
  return matter in MATTERS ? matter : "house";
}

/** @param {Standing} order */
function marked({ text, seal, public: open }) {
  const mark = open ? "open" : seal ? `secret, seal ${seal}` : "secret";
  return h("p", {}, text.replace(/^Openly: /, ""), " ", h("small", {}, mark));
}
