/** A scene is the page's answer to one kind of prompt: a panel, lights on the map, and clicks. */

import { h } from "../dom.js";
import {
  choiceButtons,
  confirm,
  iconButton,
  noticeList,
  primary,
  section,
} from "../parts/controls.js";
import { capitalised } from "../words.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Arrow, Click, Drag, Selection, StackClick, Tone } from "../map/types.js" */
/** @import { Sheet } from "../panel.js" */
/** @import { Notice, Offer } from "../types.js" */

/** @typedef {{selection?: Selection, targets?: Record<string, Tone>, arrows?: Arrow[], offer?: Offer}} Overlay */

/** @template [P=unknown] The prompt that it answers. */
export class Scene {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  get view() {
    return this.board.view;
  }

  get prompt() {
    return /** @type {P} */ (this.view.prompt);
  }

  get title() {
    return `${this.view.power}: ${this.view.phase}`;
  }

  /** Whose mark stands beside the title. @returns {string | undefined} */
  get power() {
    return this.view.waiting_for[0];
  }

  /** For a prompt that has no scene of its own. @returns {Sheet} */
  sheet() {
    const foot = this.endPhase(`End ${this.view.phase}`);
    return { key: "phase", body: [this.actions(), this.orders()], foot };
  }

  /** The game has moved, and this is still or again its scene. */
  follow() {}

  /** @param {string | null} _hovered @returns {Overlay} */
  overlay(_hovered) {
    return {};
  }

  /** What a click on the space would do. @param {string} _space @returns {string | undefined} */
  actionAt(_space) {
    return undefined;
  }

  /** @returns {Content} */
  floating() {
    return null;
  }

  /**
   * @param {Click | StackClick} _click
   * @returns {boolean | Promise<boolean>} If false, the page shows what is in the space.
   */
  click(_click) {
    return false;
  }

  /** @param {Drag} _drag */
  lift(_drag) {}

  /** @param {Drag} _drag @returns {unknown} */
  drop(_drag) {
    return undefined;
  }

  /** Escape was pressed. */
  cancel() {}

  /** Shows the place of a fault or a warning. @param {string} space */
  visit(space) {
    this.board.show(space);
  }

  /** A handler that changes the scene's draft. @template {unknown[]} A @param {(...given: A) => unknown} change */
  edit(change) {
    return (/** @type {A} */ ...given) => {
      change(...given);
      this.board.draw();
    };
  }

  /** The further orders that the edition and the house rules have for this phase. */
  actions() {
    const { actions, forms } = this.view;
    const own = actions.map(({ heading, choices }) =>
      section(heading, choiceButtons(this.board, choices)),
    );
    return [...own, this.board.forms.draw(forms, "House rules")];
  }

  /** The orders that can still be taken back, latest first. */
  orders() {
    const lines = this.view.undo.map(({ number, text }) =>
      h(
        "li",
        { "data-key": number },
        h("span", {}, capitalised(text)),
        iconButton(`Undo: ${text}`, "undo", () => this.board.undo(number)),
      ),
    );
    return lines.length > 0 && section("Your orders", h("ul.given", {}, lines.reverse()));
  }

  /**
   * The button that ends the phase: barred by faults, and asking first if anything would be lost.
   * @param {string} label
   * @param {{before?: string, warnings?: Notice[]}} [how] Orders to send with it.
   */
  endPhase(label, { before = "", warnings = this.view.warnings } = {}) {
    const { faults } = this.view;
    const send = () => this.board.send(`${before}\nEnd phase`.trim());
    /** @param {() => void} close */
    const body = (close) =>
      noticeList(warnings, "warning", (space) => {
        close();
        this.visit(space);
      });
    const ask = () => confirm({ title: "Before you go on", yes: "Go on anyway", body }, send);
    return [
      ...noticeList(faults, "error", (space) => this.visit(space)),
      primary(label, warnings.length ? ask : send, faults.length > 0),
    ];
  }
}
