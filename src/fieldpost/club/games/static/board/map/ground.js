/** The spaces themselves: their owners' colours, and which are lit, selected or under the mouse. */

import { coloursOf } from "./counter.js";
import { setAttributes, svg } from "./svg.js";

/** @import { Stage } from "./stage.js" */
/** @import { Layout, Point, Position, Tone } from "./types.js" */

export class Ground {
  #layout;
  /** @type {Map<string, {paths: Element[], outline: string, fill: string}>} */
  #spaces = new Map();
  /** @type {Record<"veil" | "lit" | "selected" | "hovered", SVGElement>[]} */
  #lights;
  /** @type {string[]} */
  #lit = [];
  /** @type {string | null} */
  #selected = null;

  /** @param {Stage} stage @param {Layout} layout */
  constructor(stage, layout) {
    this.#layout = layout;
    for (const path of stage.tiles.flatMap(({ base }) => [
      ...base.querySelectorAll("[data-space]"),
    ])) {
      const [name, outline, fill] = ["data-space", "d", "fill"].map(
        (a) => path.getAttribute(a) ?? "",
      );
      this.#spaces.set(name, {
        paths: [...(this.#spaces.get(name)?.paths ?? []), path],
        outline,
        fill,
      });
    }
    this.#lights = stage.tiles.map(({ lights }) => {
      const parts = {
        veil: svg("path", { class: "map-veil" }),
        lit: svg("g"),
        selected: svg("path", { class: "map-selected" }),
        hovered: svg("path", { class: "map-hovered" }),
      };
      lights.append(...Object.values(parts));
      return parts;
    });
  }

  /** @param {Position} position */
  colour({ spaces }) {
    for (const [name, { paths, fill }] of this.#spaces) {
      const { sea, impassable, shade } = this.#layout.spaces[name];
      const owner = spaces[name]?.owner;
      const { lands, convoy } = coloursOf(owner, this.#layout);
      const land = owner ? lands[shade] : this.#layout.neutral;
      const held = sea ? convoy : land;
      const asDrawn = owner === undefined || (impassable && !owner);
      for (const path of paths) setAttributes(path, { fill: asDrawn ? fill : held });
    }
  }

  /** @param {Record<string, Tone>} targets */
  light(targets) {
    this.#lit = Object.keys(targets);
    for (const { lit } of this.#lights) {
      const paths = Object.entries(targets).map(([name, tone]) =>
        svg("path", { class: "map-lit", "data-tone": tone, d: this.#outline(name) }),
      );
      lit.replaceChildren(...paths);
    }
    this.#dim();
  }

  /** @param {string | null} name */
  select(name) {
    this.#selected = name;
    for (const { selected } of this.#lights) setAttributes(selected, { d: this.#outline(name) });
    this.#dim();
  }

  /** @param {string | null} name */
  hover(name) {
    for (const { hovered } of this.#lights) setAttributes(hovered, { d: this.#outline(name) });
  }

  /** So many points along a space's outline. @param {string} name @param {number} count @returns {Point[]} */
  pointsAround(name, count) {
    const path = svg("path", { d: this.#outline(name) });
    const step = path.getTotalLength() / count;
    return Array.from({ length: count }, (_, n) => {
      const { x, y } = path.getPointAtLength(n * step);
      return [x, y];
    });
  }

  /** Land lies over the sea. @param {Point} point */
  spaceAt([x, y]) {
    const { spaces } = this.#layout;
    const found = [...this.#spaces].filter(([name, { paths }]) => {
      const [left, top, width, height] = spaces[name].box;
      const near = x >= left && x <= left + width && y >= top && y <= top + height;
      return near && /** @type {SVGPathElement} */ (paths[0]).isPointInFill(new DOMPoint(x, y));
    });
    return (found.find(([name]) => !spaces[name].sea) ?? found[0])?.[0];
  }

  /** One sheet over the world, with a hole for each space that stays bright. */
  #dim() {
    const [width, height] = this.#layout.size;
    const holes = [...new Set([...this.#lit, this.#selected])].map((name) => this.#outline(name));
    const d = this.#lit.length ? `M0 0h${width}v${height}H0z${holes.join("")}` : "";
    for (const { veil } of this.#lights) setAttributes(veil, { d });
  }

  /** @param {string | null} name */
  #outline(name) {
    return this.#spaces.get(name ?? "")?.outline ?? "";
  }
}
