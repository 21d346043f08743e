/** The keyboard's way to any space: press /, and type the start of its name. */

import { byId, h } from "./dom.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board */
export function addFinder(board) {
  const list = h("datalist", { id: "spaces" });
  const field = /** @type {HTMLInputElement} */ (
    h("input", { list: "spaces", autocomplete: "off", "aria-keyshortcuts": "/" })
  );
  // House rules can add spaces in play.
  const names = () => Object.keys(board.view.spaces).sort();
  field.onfocus = () => list.replaceChildren(...names().map((value) => h("option", { value })));
  field.oninput = () => field.setCustomValidity("");

  const leave = () => {
    field.value = "";
    board.panel.focus();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const space = called(field.value, names());
    if (space) board.choose(space);
    if (space || !field.value.trim()) return leave();
    field.setCustomValidity("No space has such a name.");
    field.reportValidity();
  };
  field.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") leave();
  };
  byId("finder").append(h("form", { onsubmit }, h("label", {}, "Go to a space", field), list));

  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    const types = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (key !== "/" || types || ctrlKey || metaKey) return;
    event.preventDefault();
    field.focus();
  });
}

/** A whole name goes before its start, and that before a part. @param {string} typed @param {string[]} names */
function called(typed, names) {
  /** @param {string} text */
  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const sought = plain(typed);
  if (!sought) return undefined;
  return (
    names.find((name) => plain(name) === sought) ??
    names.find((name) => plain(name).startsWith(sought)) ??
    names.find((name) => plain(name).includes(sought))
  );
}
