/** Routes, drawn as curved arrows from centre to centre. */

import { coloursOf } from "./counter.js";
import { svg } from "./svg.js";
import { lap } from "./wrap.js";

/** @import { Stage } from "./stage.js" */
/** @import { Arrow, Layout, Point } from "./types.js" */

/** A single step bows to its left, so that moves in opposite directions do not hide each other. */
const BOW = 0.13;
/** Arrows begin and end this far from a centre, to leave its counters in sight. */
const CLEARANCE = 38;

export class Arrows {
  #stage;
  #layout;
  #group = svg("g");
  /** @type {Arrow[]} */
  #arrows = [];
  #scale = 1;

  /** @param {Stage} stage @param {Layout} layout */
  constructor(stage, layout) {
    this.#stage = stage;
    this.#layout = layout;
    stage.notes.append(this.#group);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.#arrows = arrows.filter(({ route }) => new Set(route).size > 1);
    this.#group.replaceChildren(...this.#arrows.map((arrow) => this.#draw(arrow)));
  }

  /** @param {number} scale */
  rescale(scale) {
    if (scale === this.#scale) return;
    this.#scale = scale;
    this.show(this.#arrows);
  }

  /** @param {Arrow} arrow */
  #draw({ route, power, tone, preview = false }) {
    const stops = this.#stops(route);
    const weight = 6.5 * this.#scale ** -0.6;
    const points = stops.length === 2 ? [stops[0], bowed(stops[0], stops[1]), stops[1]] : [...stops];
    const last = points.length - 1;
    const start = toward(points[0], points[1], CLEARANCE * 0.6);
    const tip = toward(points[last], points[last - 1], CLEARANCE * 0.6);
    const neck = toward(tip, points[last - 1], 2.6 * weight);
    const shaft = curve([start, ...points.slice(1, last), neck]);
    const angle = (Math.atan2(tip[1] - neck[1], tip[0] - neck[0]) * 180) / Math.PI;
    const group = svg(
      "g",
      {
        class: "map-arrow",
        role: "img",
        "aria-label": `${power}: ${route.join(" to ")}`,
        "data-arrow": route.join(" > "),
        "data-tone": tone,
        "data-preview": preview,
      },
      svg("path", { class: "map-arrow-edge", d: shaft, "stroke-width": weight * 1.55 }),
      svg("path", {
        class: "map-arrow-shaft",
        d: shaft,
        "stroke-width": weight,
        "stroke-dasharray": preview ? `${weight * 1.7} ${weight * 0.9}` : null,
      }),
      svg("path", {
        class: "map-arrow-head",
        d: "M2.8 0-.7 1.9 0 0-.7-1.9z",
        transform: `translate(${neck}) rotate(${angle}) scale(${weight})`,
      }),
      svg("circle", { cx: start[0], cy: start[1], r: weight, fill: coloursOf(power, this.#layout).counter }),
    );
    return this.#stage.anchor(group, (start[0] + tip[0]) / 2);
  }

  /** Each centre on the lap nearest to the one before. @param {string[]} route */
  #stops(route) {
    /** @type {Point[]} */
    const stops = [];
    for (const name of route.filter((name, index) => name !== route[index - 1])) {
      const [x, y] = this.#layout.spaces[name].centre;
      stops.push([x + lap(this.#layout, x, stops.at(-1)?.[0] ?? x), y]);
    }
    return stops;
  }
}

/** @param {Point} from @param {Point} to @returns {Point} */
function bowed([x1, y1], [x2, y2]) {
  return [(x1 + x2) / 2 + (y2 - y1) * BOW, (y1 + y2) / 2 - (x2 - x1) * BOW];
}

/** Never more than halfway. @param {Point} from @param {Point} to @param {number} length @returns {Point} */
function toward([x1, y1], [x2, y2], length) {
  const share = Math.min(0.5, length / Math.hypot(x2 - x1, y2 - y1));
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

/** A line with its corners rounded, close enough to each to show which space it crosses. @param {Point[]} points */
function curve(points) {
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [points[index], points[index + 2]].map((other) => toward(corner, other, 110));
    return `L${before}Q${corner} ${after}`;
  });
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}
