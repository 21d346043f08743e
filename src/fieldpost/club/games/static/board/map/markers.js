/** Badges beside a space's name: a battle, a bombing raid, a warning, a house rule's sign. They may bear a figure. */

import { coloursOf } from "./counter.js";
import { SIGNS, TOKEN } from "./signs.js";
import { svg } from "./svg.js";

/** @import { Stage } from "./stage.js" */
/** @import { Layout, Marker } from "./types.js" */

const BADGE = 32;

/** @type {Record<Marker["kind"], {label: string, badge: string, sign: string}>} */
const KINDS = {
  battle: {
    label: "Battle",
    badge: "M0-15A15 15 0 1 0 0 15 15 15 0 1 0 0-15z",
    sign: "M-9-9l4 1L5 3l2-2 1.5 1.5-2 2L9.5 7.5l-2 2-3-3-2 2L1 7l2-2L-8-5zM9-9l-4 1L-5 3l-2-2-1.5 1.5 2 2-3 3 2 2 3-3 2 2L-1 7l-2-2L8-5z",
  },
  raid: {
    label: "Bombing raid",
    badge: "M0-15A15 15 0 1 0 0 15 15 15 0 1 0 0-15z",
    sign: "M-5-11l5 2 5-2v4L2-4c5 4 3.5 13-2 15.5C-5.5 9-7 0-2-4l-3-3z",
  },
  warning: {
    label: "Warning",
    badge: "M0-15 16 13h-32z",
    sign: "M-2-6h4L1.3 5h-2.6zM-1.8 7h3.6v3.4h-3.6z",
  },
  sign: { label: "Sign", badge: "M0-15A15 15 0 1 0 0 15 15 15 0 1 0 0-15z", sign: TOKEN },
};

export class Markers {
  #stage;
  #layout;
  #group = svg("g");

  /** @param {Stage} stage @param {Layout} layout */
  constructor(stage, layout) {
    this.#stage = stage;
    this.#layout = layout;
    stage.notes.append(this.#group);
  }

  /** @param {Marker[]} markers */
  show(markers) {
    const drawn = markers.map((marker) => {
      const row = markers.filter(({ space }) => space === marker.space);
      return this.#draw(marker, row);
    });
    this.#group.replaceChildren(...drawn);
  }

  /** @param {Marker} marker @param {Marker[]} row All of its space's. */
  #draw(marker, row) {
    const { space, kind, label = KINDS[kind].label, figure, meaning, preview } = marker;
    const {
      centre,
      label: [left, top, width, height],
    } = this.#layout.spaces[space];
    // Figures are wide, so they lie on the name: the one spot where they hide no counter.
    const onName = row.some((one) => one.figure);
    const offset = lengthOf(row.slice(0, row.indexOf(marker)));
    const [x, y] = onName ? [offset + (BADGE - lengthOf(row)) / 2, 0] : [offset + 8, -4];
    const anchor = onName ? [left + width / 2, top + height / 2] : [left + width, top];
    const badge = svg(
      "g",
      { transform: `translate(${x} ${y})${kind === "sign" ? " translate(4 8) scale(0.8)" : ""}` },
      ...(figure ? pill(figure) : []),
      ...(kind === "sign" ? this.#sign(marker) : plain(kind)),
    );
    const drawn = svg(
      "g",
      {
        role: "img",
        "aria-label": [`${label} in ${space}`, meaning].filter(Boolean).join(": "),
        "data-marker": marker.sign ?? kind,
        "data-in": space,
        "data-preview": preview,
      },
      svg(
        "g",
        { transform: `translate(${anchor})` },
        svg("g", { class: onName ? "map-marker map-legible" : "map-marker" }, badge),
      ),
    );
    return this.#stage.anchor(drawn, centre[0]);
  }

  /** @param {Marker} marker */
  #sign({ sign = "", power, tag }) {
    const { counter, bright } = coloursOf(power, this.#layout);
    return [
      svg("path", { class: "map-token", d: KINDS.sign.badge, fill: counter, stroke: bright }),
      svg("path", { class: "map-emblem", d: SIGNS[sign] ?? KINDS.sign.sign }),
      tag ? svg("text", { class: "map-count", x: 19, y: 18, "font-size": 18 }, tag) : "",
    ];
  }
}

/** @param {Marker["kind"]} kind */
function plain(kind) {
  return [
    svg("path", { class: "map-badge", d: KINDS[kind].badge }),
    svg("path", { class: "map-sign", d: KINDS[kind].sign }),
  ];
}

/** @param {Marker[]} row */
function lengthOf(row) {
  return row.reduce((length, { figure }) => length + BADGE + widthOf(figure), 0);
}

/** @param {string} [figure] */
function widthOf(figure) {
  return figure ? 13 * figure.length + 14 : 0;
}

/** @param {string} figure */
function pill(figure) {
  const width = widthOf(figure);
  return [
    svg("rect", { class: "map-pill", x: -14, y: -14, width: width + 28, height: 28, rx: 14 }),
    svg("text", { class: "map-pill-text", x: 12 + width / 2 }, figure),
  ];
}
