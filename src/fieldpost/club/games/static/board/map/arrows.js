/** Routes as arrows. Shafts pass beneath the counters, and heads stop short of them. */

import { coloursOf } from "./counter.js";
import { svg } from "./svg.js";
import { lap } from "./wrap.js";

/** @import { Stage } from "./stage.js" */
/** @import { Arrow, Layout, Point } from "./types.js" */

/** A straight step bows to its left, so that moves in opposite directions do not hide each other. */
const BOW = 0.13;
const CORNER = 90;
/** How far from a centre an arrow may end, nearest first. */
const CLEARANCES = Array.from({ length: 22 }, (_, step) => 14 + 6 * step);

export class Arrows {
  #stage;
  #layout;
  #covered;
  #shafts = svg("g");
  #heads = svg("g");
  /** @type {Arrow[]} */
  #arrows = [];
  #scale = 1;

  /**
   * @param {Stage} stage
   * @param {Layout} layout
   * @param {(space: string, point: Point) => boolean} covered Whether a counter stands there.
   */
  constructor(stage, layout, covered) {
    this.#stage = stage;
    this.#layout = layout;
    this.#covered = covered;
    stage.routes.append(this.#shafts);
    stage.notes.append(this.#heads);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.#arrows = arrows.filter(({ route }) => new Set(route).size > 1);
    this.redraw();
  }

  /** @param {number} scale */
  rescale(scale) {
    if (scale === this.#scale) return;
    this.#scale = scale;
    this.redraw();
  }

  redraw() {
    const drawn = this.#arrows.map((arrow) => this.#draw(arrow));
    this.#shafts.replaceChildren(...drawn.map(({ shaft }) => shaft));
    this.#heads.replaceChildren(...drawn.map(({ head }) => head));
  }

  /** @param {Arrow} arrow */
  #draw({ route, power, tone, preview = false }) {
    const weight = 6.5 * this.#scale ** -0.6;
    const points = this.#way(route);
    const last = points.length - 1;
    const start = this.#clearOf(route[0], points[0], points[1]);
    const tip = this.#clearOf(route[route.length - 1], points[last], points[last - 1]);
    const heading = Math.atan2(
      points[last][1] - points[last - 1][1],
      points[last][0] - points[last - 1][0],
    );
    /** @type {Point} */
    const neck = [
      tip[0] - 2.6 * weight * Math.cos(heading),
      tip[1] - 2.6 * weight * Math.sin(heading),
    ];
    // A bend that the head has backed over would make the shaft double back.
    const bends = points.slice(1, last);
    if (distance(points[last], neck) >= distance(points[last], points[last - 1])) bends.pop();
    const d = curve([start, ...bends, neck]);

    const shaft = svg(
      "g",
      {
        class: "map-arrow",
        role: "img",
        "aria-label": `${power}: ${route.join(" to ")}`,
        "data-arrow": route.join(" > "),
        "data-tone": tone,
        "data-preview": preview,
      },
      svg("path", { class: "map-arrow-edge", d, "stroke-width": weight * 1.55 }),
      svg("path", {
        class: "map-arrow-shaft",
        d,
        "stroke-width": weight,
        "stroke-dasharray": preview ? `${weight * 1.7} ${weight * 0.9}` : null,
      }),
      svg("circle", {
        cx: start[0],
        cy: start[1],
        r: weight,
        fill: coloursOf(power, this.#layout).counter,
      }),
    );
    const head = svg(
      "g",
      { class: "map-arrow", "data-tone": tone },
      svg("path", {
        class: "map-arrow-head",
        d: "M2.8 0-.7 1.9 0 0-.7-1.9z",
        transform: `translate(${neck}) rotate(${(heading * 180) / Math.PI}) scale(${weight})`,
      }),
    );
    const middle = (start[0] + tip[0]) / 2;
    return { shaft: this.#stage.anchor(shaft, middle), head: this.#stage.anchor(head, middle) };
  }

  /** Centres and the gates between them, each on the lap nearest to the one before. @param {string[]} route */
  #way(route) {
    const { spaces } = this.#layout;
    const stops = route.flatMap((name, index) => {
      const before = route[index - 1];
      if (name === before) return [];
      const gate = before && (spaces[name].gates?.[before] ?? spaces[before].gates?.[name]);
      return gate ? [gate, spaces[name].centre] : [spaces[name].centre];
    });
    /** @type {Point[]} */
    const points = [];
    for (const [x, y] of stops) points.push([x + lap(this.#layout, x, points.at(-1)?.[0] ?? x), y]);
    return points.length === 2 ? [points[0], bowed(points[0], points[1]), points[1]] : points;
  }

  /**
   * The first point on the way from a space's centre that is past its counters.
   * @param {string} space @param {Point} centre @param {Point} next
   */
  #clearOf(space, centre, next) {
    const shift = centre[0] - this.#layout.spaces[space].centre[0];
    const tried = CLEARANCES.map((length) => toward(centre, next, length, 0.7));
    const lastCovered = tried.findLastIndex(([x, y]) => this.#covered(space, [x - shift, y]));
    return tried[Math.min(lastCovered + 1, tried.length - 1)];
  }
}

/** @param {Point} from @param {Point} to @returns {Point} */
function bowed([x1, y1], [x2, y2]) {
  return [(x1 + x2) / 2 + (y2 - y1) * BOW, (y1 + y2) / 2 - (x2 - x1) * BOW];
}

/** @param {Point} from @param {Point} to */
function distance([x1, y1], [x2, y2]) {
  return Math.hypot(x2 - x1, y2 - y1);
}

/**
 * So far along, but no more than the share `most` of the way.
 * @param {Point} from @param {Point} to @param {number} length @param {number} most
 * @returns {Point}
 */
function toward(from, to, length, most) {
  const share = Math.min(most, length / distance(from, to));
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** A line with rounded corners. @param {Point[]} points */
function curve(points) {
  const corners = points.slice(1, -1).map((corner, index) => {
    const [before, after] = [index, index + 2].map((at) => toward(corner, points[at], CORNER, 0.5));
    return `L${before}Q${corner} ${after}`;
  });
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}
