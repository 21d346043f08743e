/** A defender sees every attack of the turn, and gives standing orders before any die. */

import { h } from "../dom.js";
import { button, hint, primary } from "../parts/controls.js";
import { fightCard } from "../parts/fight.js";
import { EVERYWHERE, StandingOrders } from "../parts/standing-orders.js";
import { Scene } from "./scene.js";

/** @import { Click } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Choice, Fight, Prompts } from "../types.js" */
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
    const first = this.view.outlook[0]?.space ?? this.#spaces[0];
    if (this.#orders.space === null && first) this.#orders.choose(first);
  }

  /** @returns {Sheet} */
  sheet() {
    const { attacks, choices } = this.prompt;
    const [ready, attend] = choices;
    /** @param {Choice} choice */
    const answer = (choice) => () =>
      this.board.send(`${this.#orders.unkept}\n${choice.orders}`.trim());
    return {
      key: "consult",
      size: "tall",
      body: [
        hint(
          "The moves are final, and no die has been rolled. Choose a battle to change what happens " +
            "there. Once you are ready, all are fought without you.",
        ),
        attacks.map((attack) => this.#card(attack)),
        this.board.forms.drawStanding(EVERYWHERE),
        this.#orders.inForce(),
      ],
      foot: [button(attend.label, answer(attend)), primary(ready.label, answer(ready))],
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
    const last = attack === this.prompt.attacks.findLast(({ space }) => space === attack.space);
    const chosen = last && attack.space === orders.space;
    const controls = [orders.losses(), orders.keepLosses(button), ...orders.others("asking")];
    const secret = chosen && this.board.forms.drawStanding(attack.space);
    const how = { chosen, choose: () => this.click(attack) };
    const outlook = last && this.#outlook(attack);
    return fightCard(this.board, attack, how, outlook, chosen && controls, secret);
  }

  /** @param {Fight} attack */
  #outlook({ space }) {
    const told = this.view.outlook.filter((notice) => notice.space === space);
    if (!told.length) return hint("You have no choice to make here.");
    return h("div.outlook", {}, told.map(({ text }) => h("p", {}, text)));
  }
}
