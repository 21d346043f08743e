/** An open form: its rule, the shapes that its line comes in, and a control for each blank. */

import { h } from "../dom.js";
import { hint, select, stepper, toggle } from "../parts/controls.js";
import { isHeld } from "../position.js";
import { capitalised, inOrder } from "../words.js";
import { written } from "./draft.js";
import { HOUSE_RULES, descriptionOf, ruleLink, titleOf } from "./rules.js";

/** @import { Board } from "../board.js" */
/** @import { Form, View } from "../types.js" */
/** @import { Blank, Draft } from "./draft.js" */

/** With more values than this, a blank is a menu. */
const MOST_BUTTONS = 8;

/** @param {View} view @param {string[]} values */
export function areSpaces(view, values) {
  return values.every((value) => value in view.spaces);
}

/** @param {Board} board @param {Draft} draft @param {Form[]} shapes */
export function formCard(board, draft, shapes) {
  const { form } = draft;
  /** @param {string} label @param {Form} other @param {boolean} on */
  const turnTo = (label, other, on) =>
    toggle(
      label,
      on,
      board.scene.edit(() => board.forms.open(other)),
    );
  const givers = shapes
    .filter((shape) => shapes.find(({ prefix }) => prefix === shape.prefix) === shape)
    .map((shape) => turnTo(`For ${giver(board, shape)}`, shape, shape.prefix === form.prefix));
  const ways = shapes
    .filter(({ prefix }) => prefix === form.prefix)
    .map((shape) => turnTo(capitalised(written(shape)), shape, shape === form));
  return h(
    "section.card.form",
    { "aria-label": form.label, "data-key": form.label },
    hint(ruleLink(form.rule), ": ", descriptionOf(form.rule)),
    givers.length > 1 && h("div.choices", { role: "group", "aria-label": "Powers" }, givers),
    ways.length > 1 && h("div.choices", { role: "group", "aria-label": "Ways" }, ways),
    draft.blanks.map((blank) => blankView(board, draft, blank)),
    form.standing && conditionView(board, draft),
  );
}

/** The power that its prefix names, or else the mover. @param {Board} board @param {Form} form */
function giver(board, { prefix }) {
  const { powers, power } = board.view;
  return powers.find(({ name }) => prefix.split(/[ :]/).includes(name))?.name ?? power;
}

/** @param {Board} board @param {Draft} draft @param {Blank} blank */
function blankView(board, draft, blank) {
  const { name, values, value, filling } = blank;
  const label = capitalised(name.replaceAll("_", " "));
  const choose = board.scene.edit((/** @type {string} */ chosen) => draft.choose(blank, chosen));
  const owner = giver(board, draft.form);
  const content = filling
    ? [menu(board, "Where", filling.spaces, filling.space, choose), ...filling.draw(board, owner)]
    : [menu(board, label, values, value, choose)];
  return content.some(Boolean) && h("div.blank", { "data-key": name }, content);
}

/** @param {Board} board @param {string} label @param {string[]} values @param {string | undefined} value @param {(value: string) => void} choose */
function menu(board, label, values, value, choose) {
  if (values.length < 2) return null;
  const onMap = areSpaces(board.view, values);
  const areRules = values.every((one) => one in HOUSE_RULES);
  /** @param {string} one */
  const option = (one) =>
    h(
      areRules ? "button.option" : "button.toggle",
      {
        "aria-pressed": one === value,
        onclick: () => choose(one),
        ...board.pointsAt(onMap ? one : null),
      },
      areRules
        ? h("span.row-name", {}, h("b", {}, titleOf(one)), h("small", {}, descriptionOf(one)))
        : one,
    );
  /** @param {string} one */
  const pick = (one) => {
    choose(one);
    if (onMap && one) board.map.reveal([one]);
  };
  const listed = Object.fromEntries((onMap ? inOrder(values) : values).map((one) => [one, one]));
  const group = { role: "group", "aria-label": label };
  return h(
    "div.blank",
    {},
    h("small", {}, onMap ? `${label}, here or on the map` : label),
    areRules || values.length <= MOST_BUTTONS
      ? h(areRules ? "div.options" : "div.choices", group, values.map(option))
      : select(label, { "": "Choose…", ...listed }, value ?? "", pick),
  );
}

/** @param {Board} board @param {Draft} draft */
function conditionView(board, { condition }) {
  const { spaces, powers, seats } = board.view;
  const sides = powers.filter(({ name }) => seats.includes(name)).map(({ side }) => side);
  const friends = powers.filter(({ side }) => sides.includes(side)).map(({ name }) => name);
  const held = Object.keys(spaces).filter((name) => isHeld(spaces[name], friends));
  const attacked = Object.fromEntries(
    inOrder(held).map((name) => [name, `If ${name} is attacked`]),
  );
  const where = board.scene.edit((/** @type {string} */ space) => (condition.space = space));
  const size = board.scene.edit((/** @type {number} */ count) => (condition.moreThan = count));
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
