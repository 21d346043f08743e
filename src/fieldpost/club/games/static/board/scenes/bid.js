/** Spending a bid: choose a power and a unit, then a lit space. */

import { h } from "../dom.js";
import { button, hint, placeButtons, section, toggle } from "../parts/controls.js";
import { homeOf } from "../position.js";
import { counted } from "../words.js";
import { Scene } from "./scene.js";

/** @import { Click } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

/** @extends {Scene<Prompts["bid"]>} */
export class BidScene extends Scene {
  #power = "";
  #kind = "";

  get title() {
    return `${this.prompt.side} ${this.prompt.name}`;
  }

  get #kinds() {
    const places = this.prompt.places[this.#power];
    return Object.keys(places).filter((kind) => places[kind].length);
  }

  get #spaces() {
    return this.prompt.places[this.#power][this.#kind] ?? [];
  }

  follow() {
    if (!(this.#power in this.prompt.places)) [this.#power] = Object.keys(this.prompt.places);
    if (!this.#spaces.length) [this.#kind = ""] = this.#kinds;
  }

  /** @returns {Sheet} */
  sheet() {
    const { board, prompt } = this;
    const { pictures } = board;
    const powers = Object.keys(prompt.places).map((power) =>
      toggle([pictures.mark(power), power], power === this.#power, () => this.#choose(power)),
    );
    const kinds = this.#kinds.map((kind) =>
      toggle(
        [
          pictures.unit(this.#power, kind),
          h("span", {}, pictures.nameOf(kind)),
          h("small", {}, `${pictures.typeOf(kind)?.cost} IPCs`),
        ],
        kind === this.#kind,
        this.edit(() => (this.#kind = kind)),
      ),
    );
    const keep = () => board.send(`Bid ${this.#power}: keep ${prompt.left}`);
    const keepOne = () => board.send(`Bid ${this.#power}: keep 1`);
    return {
      key: "bid",
      body: [
        h("p.tally", {}, h("b", {}, prompt.left), ` IPCs of the ${prompt.name} left`),
        prompt.left > 0 && powers.length > 1 && h("div.segments", {}, powers),
        kinds.length > 0 && [
          h("div.tiles", {}, kinds),
          hint("Choose a unit, then a lit space, on the map or here."),
          placeButtons(board, this.#spaces, (space) => this.click({ space })),
        ],
        prompt.left > 0 &&
          section(
            "Or keep cash",
            h(
              "div.choices",
              {},
              button(`Keep ${counted(prompt.left, "IPC")} for ${this.#power}`, keep),
              prompt.left > 1 && button("Keep 1", keepOne),
            ),
          ),
        this.actions(),
        this.orders(),
      ],
      foot: this.endPhase(`Finish the ${prompt.name}`),
    };
  }

  /** @returns {Overlay} */
  overlay() {
    return { targets: Object.fromEntries(this.#spaces.map((space) => [space, "place"])) };
  }

  /** @param {string} space */
  actionAt(space) {
    return this.#spaces.includes(space) ? `Place 1 ${this.#kind}` : undefined;
  }

  /** @param {Pick<Click, "space">} click */
  click({ space }) {
    if (!this.#spaces.includes(space)) return false;
    this.board.send(`Bid ${this.#power}: 1 ${this.#kind} in ${space}`);
    return true;
  }

  /** @param {string} power */
  #choose(power) {
    this.#power = power;
    this.follow();
    this.board.draw();
    const home = homeOf(this.view, power);
    if (home) this.board.map.reveal([home]);
  }
}
