/** The terms on which a standing order is given: against which attacks, and whether it is secret. */

import { h } from "../dom.js";
import { select, stepper, toggle } from "./controls.js";

/** @import { Board } from "../board.js" */

const ATTACKS = {
  any: "Against any attack",
  aircraft: "If attacked by aircraft only",
  more: "If attacked by more than…",
};

export class Terms {
  #attack = "any";
  #moreThan = 2;
  #kind = "units";
  #open = false;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} order @param {boolean} conditional Whether it can take a condition. */
  apply(order, conditional) {
    const many = `more than ${this.#moreThan} ${this.#kind}`;
    const threat = this.#attack === "more" ? many : "aircraft only";
    const condition = conditional && this.#attack !== "any" ? ` if attacked by ${threat}` : "";
    return (this.#open ? "Openly: " : "") + order + condition;
  }

  draw() {
    const { view } = this.#board;
    const fighting = view.units.filter(({ attack, defence }) => attack || defence > 1);
    const names = Object.fromEntries(fighting.map(({ kind, name }) => [kind, name]));
    const kinds = { units: "units of any kind", ...names };
    const count = { value: this.#moreThan, most: 99 };
    return h(
      "div.terms",
      {},
      select("Condition", ATTACKS, this.#attack, this.#edit((to) => (this.#attack = to))),
      this.#attack === "more" &&
        h(
          "div.inline",
          {},
          stepper("Attackers", count, this.#edit((to) => (this.#moreThan = to))),
          select("Kind of attacker", kinds, this.#kind, this.#edit((to) => (this.#kind = to))),
        ),
      h(
        "div.segments",
        {},
        toggle("Secret", !this.#open, this.#edit(() => (this.#open = false))),
        toggle("Open to all", this.#open, this.#edit(() => (this.#open = true))),
      ),
    );
  }

  /** @template {unknown[]} A @param {(...given: A) => unknown} change */
  #edit(change) {
    return (/** @type {A} */ ...given) => {
      change(...given);
      this.#board.draw();
    };
  }
}
