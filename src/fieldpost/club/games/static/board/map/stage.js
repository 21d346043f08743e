/**
 * The layers, and how they follow the camera.
 *
 * A pan or a zoom under way only changes one CSS transform, so nothing is repainted; the layers
 * are drawn afresh at the new scale once the camera rests. The ground is two tiles that leapfrog
 * each other. Everything on it exists once, and is moved to the lap that is in view.
 */

import { div, parseSvg, setAttributes, svg } from "./svg.js";
import { lap } from "./wrap.js";

/** @import { View } from "./camera.js" */
/** @import { Layout } from "./types.js" */

/** How far from its anchor something may be drawn. */
const OVERHANG = 400;
/** A zoom under way is stretched only so far before it is drawn afresh. */
const MOST_STRETCH = 2;

export class Stage {
  root = div("map");
  /** @type {{holder: HTMLElement, base: SVGSVGElement, lights: SVGSVGElement}[]} */
  tiles;
  routes = svg("svg", { class: "map-layer map-routes" });
  pieces = svg("svg", { class: "map-layer map-pieces" });
  notes = svg("svg", { class: "map-layer map-notes" });
  #world = div("map-world");
  #layout;
  /** @type {WeakMap<Element, number>} */
  #anchors = new WeakMap();
  #drawnScale = 0;
  #anchoredAt = Infinity;

  /**
   * @param {HTMLElement} element
   * @param {Layout} layout
   * @param {string} baseSvg
   * @param {string} unitsSvg
   */
  constructor(element, layout, baseSvg, unitsSvg) {
    this.#layout = layout;
    const drawn = parseSvg(baseSvg);
    const viewBox = `0 0 ${layout.size.join(" ")}`;
    this.tiles = Array.from({ length: layout.wraps ? 2 : 1 }, () => {
      const holder = div("map-tile");
      const base = /** @type {SVGSVGElement} */ (drawn.cloneNode(true));
      const lights = svg("svg", { class: "map-layer map-lights", viewBox });
      base.classList.add("map-layer");
      holder.ariaHidden = "true";
      holder.append(base, lights);
      return { holder, base, lights };
    });
    const above = [this.routes, this.pieces, this.notes];
    for (const layer of above) {
      setAttributes(layer, { viewBox });
      layer.append(this.#sheet());
    }
    for (const { base, lights } of this.tiles) {
      // Tiles are a whole number of pixels wide, so that no hairline shows between them.
      for (const layer of [base, lights]) setAttributes(layer, { preserveAspectRatio: "none" });
    }

    const symbols = parseSvg(unitsSvg);
    setAttributes(symbols, { class: "map-symbols", "aria-hidden": "true" });
    setAttributes(this.root, {
      tabindex: 0,
      role: "application",
      "aria-label": "Map. Arrow keys pan, plus and minus zoom, 0 shows the whole world.",
    });
    this.#world.append(...this.tiles.map((tile) => tile.holder), ...above);
    this.root.append(symbols, this.#world);
    element.append(this.root);
  }

  /**
   * Keeps an element above the ground, drawn around `x`, on the lap that is in view.
   * @template {SVGElement} Drawn
   * @param {Drawn} element
   * @param {number} x
   */
  anchor(element, x) {
    this.#anchors.set(element, x);
    element.classList.add("map-anchored");
    if (Number.isFinite(this.#anchoredAt)) this.#bringNear(element);
    return element;
  }

  /** @param {View} view */
  move(view) {
    const stretch = view.scale / this.#drawnScale;
    if (stretch > MOST_STRETCH || stretch < 1 / MOST_STRETCH) this.sharpen(view);
    else this.#follow(view);
    this.root.toggleAttribute("data-moving", true);
  }

  /** @param {View} view */
  sharpen(view) {
    const [width, height] = this.#layout.size;
    const pixels = Math.round(width * view.scale);
    if (pixels / width !== this.#drawnScale) {
      this.#drawnScale = pixels / width;
      this.#world.style.width = `${pixels}px`;
      this.#world.style.height = `${height * this.#drawnScale}px`;
      // Line weights follow the zoom only in part.
      this.#world.style.setProperty("--map-pen", (view.scale ** -0.6).toFixed(2));
      this.#world.style.setProperty("--map-pixel", (1 / view.scale).toFixed(2));
    }
    this.#follow(view);
    this.root.toggleAttribute("data-moving", false);
  }

  /**
   * Invisible, and beneath all that is in view. Without it Chromium splits a sparse layer into
   * dozens of small ones, which slow a pan and stay blurred after a zoom.
   */
  #sheet() {
    const [width, height] = this.#layout.size;
    const sheet = svg("rect", { class: "map-sheet", x: -width, width: 3 * width, height });
    return this.anchor(sheet, width / 2);
  }

  /** @param {View} view */
  #follow(view) {
    const [width] = this.#layout.size;
    const exact = Math.round(width * view.scale) / width === this.#drawnScale;
    const scale = exact ? this.#drawnScale : view.scale;
    const [left, top] = [view.width / 2 - view.x * scale, view.height / 2 - view.y * scale].map(
      (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio,
    );
    this.#world.style.transform = `translate(${left}px, ${top}px) scale(${scale / this.#drawnScale})`;
    if (!this.#layout.wraps) return;

    const west = Math.floor(view.x / width - 0.5);
    for (const number of [west, west + 1]) {
      this.tiles[number & 1].holder.style.transform = `translateX(${number * 100}%)`;
    }
    const unseen = (width - view.width / view.scale) / 2;
    if (Math.abs(view.x - this.#anchoredAt) > unseen - OVERHANG) {
      this.#anchoredAt = view.x;
      for (const element of this.#world.querySelectorAll(".map-anchored")) this.#bringNear(element);
    }
  }

  /** @param {Element} element */
  #bringNear(element) {
    const shift = lap(this.#layout, this.#anchors.get(element) ?? 0, this.#anchoredAt);
    setAttributes(element, { transform: shift ? `translate(${shift})` : null });
  }
}
