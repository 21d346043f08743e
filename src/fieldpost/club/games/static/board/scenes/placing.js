/** Placing what was bought: choose a kind, then a lit space. */

import { h } from "../dom.js";
import { dueTo, takingsList } from "../house/ledger.js";
import { choiceButtons, hint, placeButtons, section, toggle } from "../parts/controls.js";
import { Scene } from "./scene.js";

/** @import { Click } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Prompts } from "../types.js" */
/** @import { Overlay } from "./scene.js" */

/** What the referee gives as the output of a factory that has no limit. */
export const NO_LIMIT = 999;

/** @extends {Scene<Prompts["placing"]>} */
export class PlacingScene extends Scene {
  #kind = "";
  #allAtOnce = false;
  /** A space that was chosen, and takes the kind in several ways. */
  #undecided = "";

  /** How many of the chosen kind may go in each space. */
  get #room() {
    return this.prompt.places[this.#kind] ?? {};
  }

  /** @param {string} kind */
  #ways(kind) {
    return this.prompt.choices.filter((choice) => choice.kind === kind);
  }

  /** @param {string} kind */
  #spaces(kind) {
    const others = this.#ways(kind).flatMap(({ space }) => space ?? []);
    return [...new Set([...Object.keys(this.prompt.places[kind] ?? {}), ...others])];
  }

  get #mover() {
    return this.view.powers.find(({ name }) => name === this.view.power);
  }

  follow() {
    this.#undecided = "";
    if (this.#kind && this.#spaces(this.#kind).length) return;
    this.#kind = Object.keys(this.prompt.places).find((kind) => this.#spaces(kind).length) ?? "";
  }

  /** @returns {Sheet} */
  sheet() {
    const { board, view, prompt } = this;
    const { pictures } = board;
    const kinds = Object.entries(this.#mover?.reserve ?? {}).map(([kind, count]) =>
      toggle(
        [pictures.unit(view.power, kind, count), h("span", {}, pictures.nameOf(kind))],
        kind === this.#kind,
        this.edit(() => (this.#kind = kind)),
      ),
    );
    const output = Object.entries(prompt.output).map(([space, left]) =>
      h("li", {}, h("span", {}, space), h("b", {}, left < NO_LIMIT ? `${left} more` : "No limit")),
    );
    const mover = this.#mover;
    const paid = mover?.holds_capital && mover.takings.length > 0 ? mover : null;
    const collect = paid ? ` and collect ${dueTo(paid)}` : "";
    return {
      key: "placing",
      body: [
        kinds.length
          ? [h("div.tiles", {}, kinds), ...this.#places()]
          : hint("Nothing is left to place."),
        choiceButtons(
          board,
          prompt.choices.filter(({ kind }) => !kind),
        ),
        kinds.length > 0 &&
          output.length > 0 &&
          section("Factories can build", h("ul.given", {}, output)),
        this.actions(),
        paid && paid.takings.length > 1 && section("Income", takingsList(paid)),
        this.orders(),
      ],
      foot: this.endPhase(`End turn${collect}`),
    };
  }

  /** @returns {Overlay} */
  overlay() {
    return {
      targets: Object.fromEntries(this.#spaces(this.#kind).map((space) => [space, "place"])),
    };
  }

  /** @param {string} space */
  actionAt(space) {
    const most = this.#room[space];
    return most ? `Place ${this.#allAtOnce ? most : 1} ${this.#kind}` : undefined;
  }

  /** @param {Pick<Click, "space" | "shift" | "secondary">} click */
  click({ space, shift, secondary }) {
    const most = this.#room[space];
    if (!most) {
      this.#undecided = this.#spaces(this.#kind).includes(space) ? space : "";
      this.board.draw();
      return !!this.#undecided;
    }
    const count = this.#allAtOnce || shift || secondary ? most : 1;
    this.board.send(`${count} ${this.#kind} in ${space}`);
    return true;
  }

  #places() {
    const spaces = this.#kind ? this.#spaces(this.#kind) : [];
    const ways = this.#ways(this.#kind).filter(({ space }) => space === this.#undecided);
    if (!spaces.length) return [hint("There is nowhere to place these.")];
    const modes = [false, true].map((all) =>
      toggle(
        all ? "As many as fit" : "One at a time",
        all === this.#allAtOnce,
        this.edit(() => (this.#allAtOnce = all)),
      ),
    );
    return [
      ways.length ? choiceButtons(this.board, ways) : h("div.segments", {}, modes),
      hint("Choose a lit space, on the map or here."),
      placeButtons(this.board, spaces, (space, shift) =>
        this.click({ space, shift, secondary: false }),
      ),
    ];
  }
}
