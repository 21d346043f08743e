/**
 * What the board's map does not draw: a province's civilians, buildings, capital and bonus, in the
 * spaces of its label, and what the viewer's orders would add. `atlas/allied/picture.py` has the
 * same look. For tests, a piece has `data-piece`, `data-in` and, if only ordered, `data-drafted`.
 */

import { coloursOf } from "../../board/map/counter.js";
import { svg } from "../../board/map/svg.js";
import { roundel } from "../seats.js";

/** @import { Anchors, Layout, Point } from "../../board/map/types.js" */
/** @import { Holding, Mark, Verdict, View } from "../types.js" */

/** @typedef {{thing: string, drafted?: "new" | "gone"}} Piece */

const STAR = "m0-12 3.1 8 8.7.5-6.7 5.4 2.2 8.4L0 5.6l-7.3 4.7 2.2-8.4-6.7-5.4 8.7-.5z";
const CIVILIANS = ["farmer", "worker"];
const UNITS = ["army", "fleet"];
const BONUS_FONT = "700 17px Georgia, serif";

export class Estates {
  /** @type {Map<string, {group: SVGElement, drawnAs: string}>} */
  #fields = new Map();
  #layout;
  #ruler = document.createElement("canvas").getContext("2d");

  /** @param {HTMLElement} element The map's. @param {Layout} layout */
  constructor(element, layout) {
    this.#layout = layout;
    for (const code of Object.keys(layout.spaces)) {
      const group = svg("g", { class: "estate", "aria-hidden": "true" });
      // There it lies beneath the counters, and follows the field round the world.
      element.querySelector(`[data-spot="${code}"]`)?.after(group);
      this.#fields.set(code, { group, drawnAs: "" });
    }
  }

  /** @param {View} view @param {Verdict[]} verdicts @param {string} seat */
  show(view, verdicts, seat) {
    const marks = verdicts.flatMap(({ mark, done, arrow }) =>
      mark && done && !arrow ? { ...mark, count: done } : [],
    );
    for (const [code, field] of this.#fields) {
      const here = marks.filter((mark) => mark.field === code);
      const drawnAs = JSON.stringify([view.fields[code], here]);
      if (drawnAs === field.drawnAs) continue;
      field.drawnAs = drawnAs;
      field.group.replaceChildren(...this.#draw(code, view.fields[code], here, seat));
      for (const piece of field.group.children) piece.setAttribute("data-in", code);
    }
  }

  /** @param {string} code @param {Holding} holding @param {Mark[]} marks @param {string} seat */
  *#draw(code, holding, marks, seat) {
    const { anchors, centre, slots } = this.#layout.spaces[code];
    /** @type {Point} */
    const firstSlot = [centre[0] + slots[0].offsets[0], centre[1] + slots[0].offsets[1]];
    if (anchors) yield* this.#label(anchors, holding, marks, seat);
    if (anchors && holding.owner && !holding.armies) {
      yield placed(
        centre,
        "flag",
        false,
        svg("g", { class: "legible" }, ...roundel(holding.owner, this.#layout)),
      );
    }
    const recruits = marks.filter(({ kind, thing }) => kind !== "lose" && UNITS.includes(thing));
    const count = recruits.reduce((total, mark) => total + mark.count, 0);
    if (count)
      yield placed(firstSlot, recruits[0].thing, "new", recruitsTag(recruits[0].thing, count));
  }

  /** @param {Anchors} at @param {Holding} holding @param {Mark[]} marks @param {string} seat */
  *#label(at, holding, marks, seat) {
    const pieces = piecesOf(holding, marks);
    const civilians = pieces.filter(({ thing }) => CIVILIANS.includes(thing));
    const buildings = pieces.filter((piece) => !civilians.includes(piece));
    const [half, plate] = [
      at.size / 2,
      coloursOf(holding.owner ?? "Neutral", this.#layout).counter,
    ];
    for (const [index, { thing, drafted }] of civilians.entries()) {
      const spot = spread(at.civilians, civilians.length, index);
      yield placed(spot, thing, drafted, svg("circle", { r: half }), silhouette(thing, 21));
    }
    for (const [index, { thing, drafted }] of buildings.entries()) {
      const square = { x: -half, y: -half, width: at.size, height: at.size, rx: 4, fill: plate };
      const spot = spread(at.buildings, buildings.length, index);
      yield placed(spot, thing, drafted, svg("rect", square), silhouette(thing, 25));
    }
    const isChosen = marks.some(({ kind }) => kind === "capital");
    const founder = isChosen ? seat : holding.capital;
    if (founder) {
      const disc = svg("circle", { r: half + 1, fill: coloursOf(founder, this.#layout).counter });
      yield placed(
        at.capital,
        "capital",
        isChosen && "new",
        svg("g", { class: "grown" }, disc, svg("path", { d: STAR })),
      );
    }
    if (holding.bonus) {
      const sharesRow = Math.max(civilians.length, buildings.length) >= at.buildings.length;
      const left = sharesRow ? at.buildings[0][0] + half + 4 : at.bonus[0];
      const isHired = marks.some(({ kind }) => kind === "defend");
      yield placed([left, at.bonus[1]], "bonus", isHired && "new", ...this.#pill(holding.bonus));
    }
  }

  /** @param {string} name */
  #pill(name) {
    if (this.#ruler) this.#ruler.font = BONUS_FONT;
    const width = (this.#ruler?.measureText(name).width ?? 9 * name.length) + 16;
    const text = svg("text", { x: width / 2, y: 22 }, name);
    text.style.font = BONUS_FONT;
    return [svg("rect", { y: 3, width, height: 26, rx: 13 }), text];
  }
}

/** The civilians and buildings, as the orders would leave them. @param {Holding} holding @param {Mark[]} marks */
function piecesOf({ farmers, workers, buildings }, marks) {
  const standing = [
    ...Array(farmers).fill("farmer"),
    ...Array(workers).fill("worker"),
    ...buildings,
  ];
  /** @type {Piece[]} */
  const pieces = standing.map((thing) => ({ thing }));
  for (const { kind, thing, count } of marks) {
    for (let n = 0; n < count && !UNITS.includes(thing); n++) {
      const former = kind === "retrain" ? CIVILIANS.find((other) => other !== thing) : thing;
      const old = pieces.find((piece) => piece.thing === former && piece.drafted !== "gone");
      if (kind === "create") pieces.push({ thing, drafted: "new" });
      else if (kind === "retrain" && old) Object.assign(old, { thing, drafted: "new" });
      else if (kind === "demolish" && old) old.drafted = "gone";
    }
  }
  return pieces;
}

/** More pieces than spaces overlap. @param {Point[]} spots @param {number} count @param {number} index @returns {Point} */
function spread(spots, count, index) {
  if (count <= spots.length) return spots[index];
  const [[x, top], [, bottom]] = [spots[0], spots[spots.length - 1]];
  return [x, top + ((bottom - top) * index) / (count - 1)];
}

/** @param {Point} at @param {string} piece @param {string | false | undefined} drafted @param {SVGElement[]} parts */
function placed(at, piece, drafted, ...parts) {
  const attributes = {
    transform: `translate(${at})`,
    "data-piece": piece,
    "data-drafted": drafted,
  };
  if (drafted === "gone")
    parts.push(svg("path", { class: "struck", d: "M-13-13l26 26m0-26-26 26" }));
  return svg("g", attributes, ...parts);
}

/** @param {string} thing @param {number} height */
function silhouette(thing, height, x = 0) {
  const box = { x: x - height, y: -height / 2, width: 2 * height, height };
  return svg("use", { href: `#unit-${thing}`, ...box });
}

/** Beneath the field's counters. @param {string} thing @param {number} count */
function recruitsTag(thing, count) {
  return svg(
    "g",
    { class: "recruits" },
    svg("rect", { x: -38, y: -14, width: 76, height: 28, rx: 7 }),
    svg("text", { x: -19, y: 7 }, `+${count}`),
    silhouette(thing, 20, 17),
  );
}
