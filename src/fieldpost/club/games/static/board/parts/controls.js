/** The controls that several panels share. */

import { byId, h, patch } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Choice, Notice, Refusal } from "../types.js" */

/**
 * The one button that moves the game on. The next panel puts its own in the same place, so the
 * second half of a double click is ignored.
 * @param {string} label @param {() => unknown} act
 */
export function primary(label, act, disabled = false) {
  /** @param {PointerEvent} event */
  const onclick = ({ detail, pointerType }) => (detail === 2 && pointerType !== "touch") || act();
  return h("button.button.primary", { onclick, disabled }, label);
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick) {
  return h("button.button", { onclick, "data-key": label }, label);
}

/**
 * @param {string} label
 * @param {Parameters<typeof icon>[0]} name
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(label, name, onclick, disabled = false) {
  // Not `disabled`, which would throw the keyboard's focus off a stepper at its limit.
  const state = disabled ? { "aria-disabled": true } : { onclick };
  const attributes = { "aria-label": label, title: label, "data-key": name, ...state };
  return h("button.icon-button", attributes, icon(name));
}

/** @param {Content} label @param {boolean} on @param {() => unknown} onclick */
export function toggle(label, on, onclick) {
  return h("button.toggle", { "aria-pressed": on, onclick }, label);
}

/**
 * @param {string} name
 * @param {Record<string, string>} options Labels, by value.
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function select(name, options, value, set) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => set(target.value);
  const listed = Object.entries(options).map(([key, label]) =>
    h("option", { value: key, selected: key === value }, label),
  );
  return h("select", { "aria-label": name, "data-key": name, onchange }, listed);
}

/** @param {Board} board @param {Choice[]} choices @param {Content} [before] */
export function choiceButtons(board, choices, before) {
  const buttons = choices.map(({ label, orders, space }) =>
    h(
      "button.button",
      { "data-key": label, onclick: () => board.send(orders), ...board.pointsAt(space) },
      label,
    ),
  );
  return buttons.length > 0 && h("div.choices", {}, before, buttons);
}

/**
 * The lit spaces again, for those that are out of view. Quick clicks wait their turn, as on the map.
 * @param {Board} board
 * @param {string[]} spaces
 * @param {(space: string, shift: boolean) => unknown} place
 */
export function placeButtons(board, spaces, place) {
  const { scene } = board;
  const buttons = spaces.map((space) => {
    /** @param {MouseEvent} event */
    const onclick = async ({ shiftKey }) => {
      do await board.game.settled();
      while (board.game.isSending);
      if (board.scene === scene) place(space, shiftKey);
    };
    const attributes = { "data-key": space, "data-tone": "place", onclick };
    return h("button.place", { ...attributes, ...board.pointsAt(space) }, space);
  });
  return h("div.places", { role: "group", "aria-label": "Places" }, buttons);
}

/**
 * @param {string} name What is counted.
 * @param {{value: number, most: number, least?: number}} range
 * @param {(value: number) => void} set
 */
export function stepper(name, { value, most, least = 0 }, set) {
  /** With Shift it goes all the way. @param {number} step @param {number} end */
  const move = (step, end) => (/** @type {MouseEvent} */ event) =>
    set(event.shiftKey ? end : value + step);
  return h(
    "span.stepper",
    { role: "group", "aria-label": name },
    iconButton(`Fewer: ${name}`, "minus", move(-1, least), value <= least),
    h("output", { "data-zero": !value }, value),
    iconButton(`More: ${name}`, "plus", move(1, most), value >= most),
  );
}

/** A picture, a name with a note beneath, and controls. @param {Content} picture @param {string} name @param {Content} note @param {Content[]} controls */
export function row(picture, name, note, ...controls) {
  const label = h("span.row-name", {}, h("b", {}, name), note && h("small", {}, note));
  return h("li.row", {}, picture, label, ...controls);
}

/** @param {string} heading @param {Content[]} content */
export function section(heading, ...content) {
  return h("section", { "data-key": heading }, h("h3", {}, heading), ...content);
}

/** @param {Content[]} content */
export function hint(...content) {
  return h("p.hint", {}, ...content);
}

/**
 * @param {Notice[]} notices
 * @param {"error" | "warning"} tone
 * @param {(space: string) => void} show
 */
export function noticeList(notices, tone, show) {
  return notices.map(({ text, space }) =>
    h(
      `p.notice.${tone}`,
      {},
      h("span", {}, text),
      space &&
        h("button.link", { onclick: () => show(space), "aria-label": `Show ${space}` }, "Show"),
    ),
  );
}

/** @param {Refusal} refusal @param {string} [line] The text of the line that was refused. */
export function refusalNote({ message, rule, link, line: number }, line) {
  const stale = "The game had moved on, so nothing was sent. This is how it stands now.";
  const source = link ? h("a", { href: link, target: "_blank" }, rule) : rule;
  return h(
    "div.notice.error",
    { role: "alert" },
    line !== undefined && h("code", {}, `Line ${number}: ${line}`),
    h("span", {}, rule === "stale" ? stale : message),
    rule && rule !== "stale" && h("small", {}, "Rule: ", source),
  );
}

/**
 * Asks before something that cannot be mended.
 * @param {{title: string, yes: string, body: (close: () => void) => Content}} question
 * @param {() => unknown} act
 */
export function confirm({ title, yes, body }, act) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  const close = () => dialog.close();
  const agree = () => {
    close();
    act();
  };
  patch(
    dialog,
    h("h2", { id: "question-title" }, title),
    body(close),
    h(
      "div.choices",
      {},
      h("button.button", { onclick: close, autofocus: true }, "Go back"),
      primary(yes, agree),
    ),
  );
  dialog.showModal();
}

export function withdrawQuestion() {
  /** @type {HTMLDialogElement} */ (byId("question")).close();
}
