/** Badges beside a space's name: a battle, a bombing raid, a warning. */

import { svg } from "./svg.js";

/** @import { Stage } from "./stage.js" */
/** @import { Layout, Marker } from "./types.js" */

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
    const drawn = markers.map((marker, index) => {
      const earlier = markers.slice(0, index).filter(({ space }) => space === marker.space);
      return this.#draw(marker, earlier.length);
    });
    this.#group.replaceChildren(...drawn);
  }

  /** @param {Marker} marker @param {number} place How many of the space's markers come before. */
  #draw({ space, kind, label = KINDS[kind].label }, place) {
    const {
      centre,
      label: [left, top, width],
    } = this.#layout.spaces[space];
    const badge = svg(
      "g",
      { transform: `translate(${place * 32 + 8} -4)` },
      svg("path", { class: "map-badge", d: KINDS[kind].badge }),
      svg("path", { class: "map-sign", d: KINDS[kind].sign }),
    );
    const marker = svg(
      "g",
      { role: "img", "aria-label": `${label} in ${space}`, "data-marker": kind, "data-in": space },
      svg(
        "g",
        { transform: `translate(${left + width} ${top})` },
        svg("g", { class: "map-marker" }, badge),
      ),
    );
    return this.#stage.anchor(marker, centre[0]);
  }
}
