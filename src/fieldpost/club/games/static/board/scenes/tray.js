/** The tray: a space's units with steppers, and the places that the picked ones may go. */

import { h } from "../dom.js";
import { iconButton, row, stepper } from "../parts/controls.js";
import { notesOn, pieces, spaceHeading } from "../parts/space.js";
import { counterOf, toneOf } from "../position.js";

/** @import { MoveScene } from "./move.js" */
/** @import { Lot, Picks } from "./picks.js" */

/** @param {MoveScene} scene @param {Picks} picks */
export function tray(scene, picks) {
  const { board } = scene;
  const others = picks.stacks.filter((one) => !picks.lots.some(({ stack }) => stack === one));
  const all = () => {
    picks.all();
    scene.picked();
  };
  return h(
    "section.card.tray",
    { "aria-label": `Units in ${picks.space}`, "data-key": "tray" },
    spaceHeading(
      board,
      picks.space,
      h("button.link", { onclick: all }, "Pick all"),
      iconButton(
        "Put the units back",
        "close",
        scene.edit(() => scene.follow()),
      ),
    ),
    h(
      "ul.rows",
      {},
      picks.lots.map((lot) => lotRow(scene, picks, lot)),
    ),
    others.length > 0 && pieces(board, others),
    destinations(scene, picks),
  );
}

/** @param {MoveScene} scene @param {Picks} picks @param {Lot} lot */
function lotRow(scene, picks, lot) {
  const { pictures } = scene.board;
  const { stack, ship } = lot;
  const name = pictures.nameOf(stack.kind);
  const foreign = stack.power !== scene.view.power;
  const label = foreign ? `${stack.power} ${name}` : name;
  const [value, most] = [picks.count(lot), stack.ids.length];
  /** @param {number} count */
  const set = (count) => {
    picks.set(lot, count);
    scene.picked();
  };
  const word = value < most ? "All" : "None";
  const line = row(
    pictures.counter(counterOf(stack)),
    name,
    [foreign && stack.power, ship && "aboard", ...notesOn(stack)].filter(Boolean).join(", "),
    stepper(label, { value, most }, set),
    h(
      "button.link.all",
      { onclick: () => set(value < most ? most : 0), "aria-label": `${word}: ${label}` },
      word,
    ),
  );
  line.toggleAttribute("data-cargo", !!ship);
  return line;
}

/** @param {MoveScene} scene @param {Picks} picks */
function destinations(scene, picks) {
  const { offers, note } = scene.offered;
  if (!picks.ids.length) return h("p.hint", {}, "Pick the units to move.");
  if (note) return h("p.notice.warning", { role: "status" }, note);
  const places = [...new Set(offers.map(({ destination }) => destination))].map((space) => {
    const there = scene.offersTo(space);
    /** @param {MouseEvent} event */
    const onclick = async ({ target }) => {
      const { x, y } = /** @type {Element} */ (target).getBoundingClientRect();
      await scene.answered();
      scene.go(space, { x, y }, there.length > 1);
    };
    return h(
      "button.place",
      {
        "data-key": space,
        "data-tone": toneOf(there[0].tone),
        onclick,
        ...scene.board.pointsAt(space),
      },
      space,
    );
  });
  return h("div.places", { role: "group", "aria-label": "Destinations" }, places);
}
