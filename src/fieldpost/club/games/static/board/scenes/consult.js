/** A defender who asked to be told sees every attack, and gives standing orders before any die. */

import { button, hint, primary } from "../parts/controls.js";
import { fightCard } from "../parts/fight.js";
import { StandingOrders } from "../parts/standing-orders.js";
import { Scene } from "./scene.js";

/** @import { Click } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Fight, Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

/** @extends {Scene<Prompts["consult"]>} */
export class ConsultScene extends Scene {
  #orders = new StandingOrders(this.board);

  get title() {
    return `${this.view.power} attacks`;
  }

  /** The attacked spaces in which the viewer has units. */
  get #spaces() {
    return this.prompt.attacks
      .filter(({ defenders }) => this.view.seats.some((seat) => seat in defenders))
      .map(({ space }) => space);
  }

  follow() {
    if (!this.#spaces.includes(this.#orders.space)) this.#orders.choose(this.#spaces[0] ?? "");
  }

  /** @returns {Sheet} */
  sheet() {
    const { attacks, choices } = this.prompt;
    const ready = () => this.board.send(`${this.#orders.unkept}\n${choices[0].orders}`.trim());
    return {
      key: "consult",
      size: "tall",
      body: [
        hint("No die has been rolled. Choose a space to give its secret orders."),
        attacks.map((attack) => this.#card(attack)),
        this.#orders.inForce(),
      ],
      foot: primary(choices[0].label, ready),
    };
  }

  /** @returns {Overlay} */
  overlay() {
    const { space } = this.#orders;
    return space ? { selection: { space } } : {};
  }

  /** @param {Pick<Click, "space">} click */
  click({ space }) {
    if (!this.#spaces.includes(space)) return false;
    if (space === this.#orders.space) return true;
    if (this.#orders.unkept) this.board.send(this.#orders.unkept);
    this.#orders.choose(space);
    return true;
  }

  /** A space that is both raided and invaded has its orders under the last. @param {Fight} attack */
  #card(attack) {
    const orders = this.#orders;
    const chosen = attack === this.prompt.attacks.findLast(({ space }) => space === orders.space);
    const controls = chosen ? [orders.losses(), orders.keepLosses(button), orders.others()] : [];
    return fightCard(this.board, attack, { chosen, choose: () => this.click(attack) }, controls);
  }
}
