/** What the attacker settles before a battle, so that it runs without another question. */

import { h } from "../dom.js";
import { select, stepper } from "./controls.js";
import { LossOrder } from "./loss-order.js";

/** @import { Board } from "../board.js" */
/** @import { Fight } from "../types.js" */

const RETREATS = {
  never: "Never retreat",
  round: "Retreat after round…",
  left: "Retreat with this many units left…",
  aircraft: "Retreat when only aircraft remain",
};

export class BattlePlan {
  #retreat = "never";
  #number = 1;
  #board;
  #space;
  #losses;
  #cheapestFirst;

  /** @param {Board} board @param {Fight} fight */
  constructor(board, { space, attackers, landing }) {
    const cost = (/** @type {{kind: string}} */ { kind }) => board.pictures.typeOf(kind)?.cost ?? 0;
    const units = [...Object.values(attackers), landing]
      .flatMap((army) => Object.entries(army))
      .flatMap(([kind, count]) => Array.from({ length: count }, () => ({ kind })));
    this.#board = board;
    this.#space = space;
    this.#losses = new LossOrder(board, units.sort((a, b) => cost(a) - cost(b)));
    this.#cheapestFirst = this.#losses.text;
  }

  /** Whether it says more than to fight to the end. */
  get isMade() {
    return this.#retreat !== "never" || this.#losses.text !== this.#cheapestFirst;
  }

  get orders() {
    const when = {
      round: `after round ${this.#number}`,
      left: `with ${this.#number} units left`,
      aircraft: "when only aircraft remain",
    }[this.#retreat];
    const losses = this.#losses.text !== this.#cheapestFirst && `OOL = ${this.#losses.text}`;
    return [losses, when && `retreat ${when}`, "fight to the end"]
      .filter(Boolean)
      .map((order) => `${this.#space}: ${order}`)
      .join("\n");
  }

  draw() {
    const board = this.#board;
    const counted = { round: "Rounds", left: "Units left" }[this.#retreat];
    const choose = (/** @type {string} */ retreat) => {
      this.#retreat = retreat;
      board.draw();
    };
    const count = (/** @type {number} */ number) => {
      this.#number = number;
      board.draw();
    };
    return h(
      "details.recap",
      {},
      h("summary", {}, "Plan losses and retreat"),
      h(
        "div.terms",
        {},
        this.#losses.draw(),
        h(
          "div.inline",
          {},
          select("Retreat", RETREATS, this.#retreat, choose),
          counted && stepper(counted, { value: this.#number, least: 1, most: 99 }, count),
        ),
      ),
    );
  }
}
