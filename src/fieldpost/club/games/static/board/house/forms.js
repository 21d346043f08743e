/** The one control for every house rule's lines. One form is open at a time, and has the map. */

import { h } from "../dom.js";
import { button, hint, primary, section, select, stepper, toggle } from "../parts/controls.js";
import { isHeld } from "../position.js";
import { capitalised, inOrder } from "../words.js";
import { Draft, written } from "./draft.js";
import { HAS_HOUSE_RULES, HOUSE_RULES, descriptionOf, ruleLink, titleOf } from "./rules.js";

/** @import { Board } from "../board.js" */
/** @import { Overlay } from "../scenes/scene.js" */
/** @import { Form } from "../types.js" */
/** @import { Blank } from "./draft.js" */

/** With more values than this, a blank is a menu. */
const MOST_BUTTONS = 8;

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
    this.#draft = new Draft(form, (value) => this.#areSpaces([value]));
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
      return toggle(label, isOpen, this.#edit(() => (isOpen ? this.close() : this.open(form))));
    });
    if (this.#draft && current) [this.#draft.form, this.#isShown] = [current, true];
    const card = this.#draft && current && this.#card(this.#draft, shapesOf(current));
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
      button("Cancel", this.#edit(() => this.close())),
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
    return blanks.filter((one) => choicesOf(one).length > 1 && this.#areSpaces(choicesOf(one))).reverse();
  }

  /** @param {string[]} values */
  #areSpaces(values) {
    return values.every((value) => value in this.#board.view.spaces);
  }

  /** @param {Draft} draft @param {Form[]} shapes */
  #card(draft, shapes) {
    const { form } = draft;
    /** @param {string} label @param {Form} other @param {boolean} on */
    const turnTo = (label, other, on) => toggle(label, on, this.#edit(() => this.open(other)));
    const givers = shapes
      .filter((shape) => shapes.find(({ prefix }) => prefix === shape.prefix) === shape)
      .map((shape) => turnTo(`For ${this.#giver(shape)}`, shape, shape.prefix === form.prefix));
    const ways = shapes
      .filter(({ prefix }) => prefix === form.prefix)
      .map((shape) => turnTo(capitalised(written(shape)), shape, shape === form));
    return h(
      "section.card.form",
      { "aria-label": form.label, "data-key": form.label },
      hint(ruleLink(form.rule), ": ", descriptionOf(form.rule)),
      givers.length > 1 && h("div.choices", { role: "group", "aria-label": "Powers" }, givers),
      ways.length > 1 && h("div.choices", { role: "group", "aria-label": "Ways" }, ways),
      draft.blanks.map((blank) => this.#blank(draft, blank)),
      form.standing && this.#condition(draft),
    );
  }

  /** The power that its prefix names, or else the mover. @param {Form} form */
  #giver({ prefix }) {
    const { powers, power } = this.#board.view;
    return powers.find(({ name }) => prefix.split(/[ :]/).includes(name))?.name ?? power;
  }

  /** @param {Draft} draft @param {Blank} blank */
  #blank(draft, blank) {
    const { name, values, value, filling } = blank;
    const label = capitalised(name.replaceAll("_", " "));
    const choose = this.#edit((/** @type {string} */ chosen) => draft.choose(blank, chosen));
    const owner = this.#giver(draft.form);
    const content = filling
      ? [this.#menu("Where", filling.spaces, filling.space, choose), ...filling.draw(this.#board, owner)]
      : [this.#menu(label, values, value, choose)];
    return content.some(Boolean) && h("div.blank", { "data-key": name }, content);
  }

  /** @param {string} label @param {string[]} values @param {string | undefined} value @param {(value: string) => void} choose */
  #menu(label, values, value, choose) {
    if (values.length < 2) return null;
    const board = this.#board;
    const areSpaces = this.#areSpaces(values);
    const areRules = values.every((one) => one in HOUSE_RULES);
    /** @param {string} one */
    const option = (one) =>
      h(
        areRules ? "button.option" : "button.toggle",
        {
          "aria-pressed": one === value,
          onclick: () => choose(one),
          ...board.pointsAt(areSpaces ? one : null),
        },
        areRules ? h("span.row-name", {}, h("b", {}, titleOf(one)), h("small", {}, descriptionOf(one))) : one,
      );
    /** @param {string} one */
    const pick = (one) => {
      choose(one);
      if (areSpaces && one) board.map.reveal([one]);
    };
    const listed = Object.fromEntries((areSpaces ? inOrder(values) : values).map((one) => [one, one]));
    const group = { role: "group", "aria-label": label };
    return h(
      "div.blank",
      {},
      h("small", {}, areSpaces ? `${label}, here or on the map` : label),
      areRules || values.length <= MOST_BUTTONS
        ? h(areRules ? "div.options" : "div.choices", group, values.map(option))
        : select(label, { "": "Choose…", ...listed }, value ?? "", pick),
    );
  }

  /** @param {Draft} draft */
  #condition({ condition }) {
    const { spaces, powers, seats } = this.#board.view;
    const sides = powers.filter(({ name }) => seats.includes(name)).map(({ side }) => side);
    const friends = powers.filter(({ side }) => sides.includes(side)).map(({ name }) => name);
    const held = Object.keys(spaces).filter((name) => isHeld(spaces[name], friends));
    const attacked = Object.fromEntries(inOrder(held).map((name) => [name, `If ${name} is attacked`]));
    const where = this.#edit((/** @type {string} */ space) => (condition.space = space));
    const size = this.#edit((/** @type {number} */ count) => (condition.moreThan = count));
    return h(
      "details.recap.terms",
      {},
      h("summary", {}, "Add a condition"),
      select("When", { "": "Whenever it applies", ...attacked }, condition.space, where),
      !!condition.space &&
        h(
          "div.inline",
          {},
          "by more than",
          stepper("Attacking units", { value: condition.moreThan, most: 99 }, size),
          "units",
        ),
    );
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
