/** The one control for every house rule's lines. One form is open at a time, and has the map. */

import { h } from "../dom.js";
import { button, primary, section, toggle } from "../parts/controls.js";
import { areSpaces, formCard } from "./card.js";
import { Draft } from "./draft.js";
import { HAS_HOUSE_RULES, titleOf } from "./rules.js";

/** @import { Board } from "../board.js" */
/** @import { Overlay } from "../scenes/scene.js" */
/** @import { Form } from "../types.js" */
/** @import { Blank } from "./draft.js" */

export class Forms {
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Draft | null} */
  #seen = null;
  /** Whether the panel, as it was last drawn, shows the draft. */
  #isShown = false;
  /** @type {Map<string, {step: number, forms: Form[]}>} By space. */
  #standing = new Map();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** The panel is about to be drawn, and may leave the draft out. */
  hide() {
    this.#isShown = false;
  }

  /** @param {Form} form */
  open(form) {
    this.#draft = new Draft(form, (value) => areSpaces(this.#board.view, [value]));
  }

  /** True once for each form, when the panel first shows it. */
  hasJustOpened() {
    const isNew = this.#isShown && this.#draft !== this.#seen;
    if (isNew) this.#seen = this.#draft;
    return isNew;
  }

  /** Whether there was one to close. */
  close() {
    const wasOpen = this.#isShown;
    this.#draft = null;
    this.#isShown = false;
    return wasOpen;
  }

  /** The game has moved. A standing line outlasts the moves of others. @param {boolean} own */
  follow(own) {
    if (own || !this.#draft?.form.standing) this.close();
  }

  /** @returns {Overlay | null} */
  overlay() {
    const [blank, earlier] = this.#onMap();
    if (!blank) return null;
    const space = blank.filling?.space || blank.value || earlier?.value;
    return {
      targets: Object.fromEntries(choicesOf(blank).map((one) => [one, "place"])),
      ...(space && { selection: { space } }),
    };
  }

  /** Whether the open form has a use for a click on the map. @param {string} space */
  takes(space) {
    const blank = this.#onMap().find((one) => choicesOf(one).includes(space));
    if (blank) this.#draft?.choose(blank, space);
    return !!blank;
  }

  /** @param {Form[]} forms @param {string} heading */
  draw(forms, heading) {
    const open = this.#draft?.form;
    /** @param {Form} form */
    const shapesOf = (form) => forms.filter((other) => isSameLine(form, other));
    const lines = forms.filter((form) => shapesOf(form)[0] === form);
    const current = open && forms.find((form) => isSameLine(form, open) && isSameShape(form, open));
    const buttons = lines.map((form) => {
      const isOpen = !!current && isSameLine(form, current);
      const twin = lines.some((other) => other !== form && other.label === form.label);
      const label = twin ? `${form.label} (${titleOf(form.rule)})` : form.label;
      return toggle(
        label,
        isOpen,
        this.#edit(() => (isOpen ? this.close() : this.open(form))),
      );
    });
    if (this.#draft && current) [this.#draft.form, this.#isShown] = [current, true];
    const card = this.#draft && current && formCard(this.#board, this.#draft, shapesOf(current));
    return lines.length > 0 && section(heading, h("div.choices", {}, buttons), card);
  }

  /** It takes the panel's foot, so that no phase is ended over a half-written line. */
  foot() {
    const draft = this.#draft;
    if (!draft || !this.#isShown) return null;
    const { prefix, standing } = draft.form;
    const send = () => this.#board.send(prefix + draft.line);
    return [
      h("code.line", {}, draft.line),
      button(
        "Cancel",
        this.#edit(() => this.close()),
      ),
      primary(standing ? "Keep it secret" : "Give the order", send, !draft.isComplete),
    ];
  }

  /** The secret lines about a space or, with none, about no space in particular. @param {string} space */
  drawStanding(space) {
    const { game, view, venue } = this.#board;
    const givesOrders = !venue || "standing" in venue.labels;
    if (!givesOrders || view.over || !view.seats.length || !HAS_HOUSE_RULES) return null;
    const known = this.#standing.get(space) ?? { step: -1, forms: [] };
    if (known.step !== game.state.step) {
      const asked = { ...known, step: game.state.step };
      this.#standing.set(space, asked);
      game.standingChoices(space).then((offered) => {
        asked.forms = offered?.forms ?? [];
        this.#board.draw();
      });
    }
    return this.draw(known.forms, "Secret orders under house rules");
  }

  /** The blanks so far that are a choice of spaces, the last first. */
  #onMap() {
    const blanks = this.#isShown ? (this.#draft?.blanks ?? []) : [];
    return blanks
      .filter((one) => choicesOf(one).length > 1 && areSpaces(this.#board.view, choicesOf(one)))
      .reverse();
  }

  /** @template {unknown[]} A @param {(...given: A) => unknown} change */
  #edit(change) {
    return this.#board.scene.edit(change);
  }
}

/** @param {Blank} blank */
function choicesOf({ filling, values }) {
  return filling?.spaces ?? values;
}

/** A line has a form for each of its shapes, and each power that may give it. @param {Form} a @param {Form} b */
function isSameLine(a, b) {
  return a.rule === b.rule && a.label === b.label && a.standing === b.standing;
}

/** @param {Form} a @param {Form} b */
function isSameShape(a, b) {
  return a.prefix === b.prefix && a.text === b.text;
}
