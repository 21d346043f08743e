/** Standing orders: those in force, and a draft of new ones for one space. */

import { h } from "../dom.js";
import { button, choiceButtons, iconButton, primary, section } from "./controls.js";
import { LossOrder } from "./loss-order.js";

/** @import { Board } from "../board.js" */
/** @import { Choice } from "../types.js" */

export class StandingOrders {
  space = "";
  /** @type {{prefix: string, order: LossOrder | null, choices: Choice[]} | null} */
  #draft = null;
  /** The order of losses as it was offered, or last sent. */
  #kept = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** The order of losses, if it has been rearranged and not yet sent. */
  get unkept() {
    return this.#losses === this.#kept ? "" : this.#losses;
  }

  get #losses() {
    const { prefix, order } = this.#draft ?? {};
    return order ? prefix + order.text : "";
  }

  /** @param {string} space Empty for none. */
  async choose(space) {
    const board = this.#board;
    this.space = space;
    this.#draft = null;
    const offered = space ? await board.game.standingChoices(space) : null;
    if (!offered || this.space !== space) return;
    const { prefix, units, choices } = offered;
    this.#draft = { prefix, order: units.length ? new LossOrder(board, units) : null, choices };
    this.#kept = this.#losses;
    board.draw();
  }

  inForce() {
    const board = this.#board;
    const given = board.view.standing.map(({ text, cancel, space }) =>
      h(
        "li",
        { "data-key": text, ...board.pointsAt(space) },
        h("span", {}, text),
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
    const keep = () => this.#board.send((this.#kept = this.#losses));
    return this.#losses ? kind("Keep this order of losses", keep) : null;
  }

  others() {
    return choiceButtons(this.#board, this.#draft?.choices ?? []);
  }
}
