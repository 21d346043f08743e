/** Standing orders: secret answers that the referee gives for a defender who is away. */

import { h } from "../dom.js";
import { choiceButtons, hint, iconButton, primary, section } from "../parts/controls.js";
import { LossOrder } from "../parts/loss-order.js";

/** @import { Board } from "../board.js" */
/** @import { Sheet } from "../panel.js" */

export class StandingTab {
  /** @type {{space: string, order: LossOrder} | null} */
  #draft = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {string} space */
  choose(space) {
    const units = this.#defenders(space);
    this.#draft = units.length ? { space, order: new LossOrder(this.#board, units) } : null;
    this.#board.inspected = this.#draft && space;
    return true;
  }

  /** @returns {Sheet} */
  sheet() {
    const board = this.#board;
    const draft = this.#draft;
    const given = board.view.standing.map(({ text, cancel, space }) =>
      h(
        "li",
        { "data-key": text, ...board.pointsAt(space) },
        h("span", {}, text),
        iconButton(cancel, "close", () => board.send(cancel)),
      ),
    );
    return {
      key: "standing",
      size: "tall",
      body: [
        hint(
          "The referee follows these when you are attacked, so a battle need not wait for you. Only you see them.",
        ),
        given.length > 0 && section("In force", h("ul.given", {}, given)),
        section(
          "New order",
          this.#spaces(),
          draft?.order.draw(),
          choiceButtons(board, this.#choices()),
        ),
      ],
      foot:
        draft &&
        primary("Keep this order of losses", () =>
          board.send(`OOL ${draft.space} = ${draft.order.text}`),
        ),
    };
  }

  #spaces() {
    const held = Object.keys(this.#board.view.spaces).filter(
      (name) => this.#defenders(name).length,
    );
    held.sort(new Intl.Collator("en", { numeric: true }).compare);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.choose(target.value);
      this.#board.draw();
      if (target.value) this.#board.map.reveal([target.value]);
    };
    return h(
      "select",
      { "aria-label": "Space", onchange },
      h("option", { value: "" }, "Choose a space, here or on the map"),
      held.map((name) => h("option", { selected: name === this.#draft?.space }, name)),
    );
  }

  #choices() {
    const space = this.#draft?.space ?? null;
    if (!space) return [{ label: "Ask me in every battle", orders: "Contact me for OOL", space }];
    const choices = [{ label: "Ask me instead", orders: `Contact me for OOL in ${space}`, space }];
    if (this.#board.view.spaces[space].sea) {
      choices.push({ label: "Submarines submerge", orders: `Subs in ${space} submerge`, space });
    }
    return choices;
  }

  /** The viewer's units that would defend a space, cheapest first. @param {string} space */
  #defenders(space) {
    const { view, pictures } = this.#board;
    /** @param {{kind: string}} stack */
    const cost = ({ kind }) => pictures.typeOf(kind)?.cost ?? 0;
    return (view.spaces[space]?.stacks ?? [])
      .filter(({ power, kind }) => view.seats.includes(power) && pictures.typeOf(kind)?.defence)
      .sort((a, b) => cost(a) - cost(b))
      .flatMap(({ kind, power, ids }) => ids.map(() => ({ kind, power })));
  }
}
