/** Which part of the world is in view. It never jumps at the seam: `x` runs on, lap after lap. */

import { lap } from "./wrap.js";

/** @import { Box, Insets, Layout } from "./types.js" */

/**
 * The canvas point in the middle of the window, and pixels to a canvas unit.
 * @typedef {{x: number, y: number, scale: number}} Aim
 * @typedef {Aim & {width: number, height: number}} View
 */

const CLOSEST = 2.2;
const CLOSEST_FOCUS = 0.85;
/** On a phone the whole world is too small to play on, so it opens no farther out than this. */
const SMALL_SCREEN = { narrowerThan: 700, scale: 0.55 };
const AROUND_CENTRE = 130;
const FLIGHT_MS = 260;
const REST_MS = 120;
const GLIDE_MS = 220;

export class Camera {
  /** @type {View} */
  view;
  #layout;
  #listener;
  /** @type {Insets} */
  #insets = {};
  /** @type {Aim | null} Where the flight under way will end. */
  #goal = null;
  /** @type {(() => void) | null} A framing that was asked for before the map had a size. */
  #waiting = null;
  #frame = 0;
  #timer = 0;

  /**
   * @param {Layout} layout
   * @param {{moved(view: View): void, rested(view: View): void}} listener
   */
  constructor(layout, listener) {
    this.#layout = layout;
    this.#listener = listener;
    const y = layout.wraps ? 0 : layout.size[1] / 2;
    this.view = { x: layout.size[0] / 2, y, scale: 0, width: 0, height: 0 };
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const old = this.view;
    if (!width || !height || (width === old.width && height === old.height)) return;
    const small = width < SMALL_SCREEN.narrowerThan;
    const wasWhole = !small && old.scale <= this.#farthest();
    const scale = wasWhole ? 0 : old.scale || SMALL_SCREEN.scale;
    const aim = this.#goal ?? { ...old, scale };
    this.view = { ...old, width, height };
    this.#land(aim);
    this.#waiting?.();
    this.#waiting = null;
  }

  /** @param {Insets} insets */
  setInsets(insets) {
    this.#insets = insets;
  }

  /** Drags the map by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { x, y, scale } = this.view;
    this.stop();
    this.#set({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /**
   * Zooms, keeping still what is at a pixel of the map's window.
   * @param {number} factor @param {number} left @param {number} top
   */
  zoom(factor, left, top) {
    const { x, y, scale: old, width, height } = this.view;
    const scale = this.#allowed(old * factor);
    const shift = 1 / old - 1 / scale;
    this.stop();
    this.#set({ x: x + (left - width / 2) * shift, y: y + (top - height / 2) * shift, scale });
  }

  /** @param {number} factor */
  zoomStep(factor) {
    const aim = this.#goal ?? this.view;
    this.#fly({ ...aim, scale: aim.scale * factor });
  }

  /** Pans smoothly, by pixels. @param {number} dx @param {number} dy */
  panStep(dx, dy) {
    const { x, y, scale } = this.#goal ?? this.view;
    this.#fly({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** Runs on after a flick, given in pixels a millisecond. @param {number} vx @param {number} vy */
  glide(vx, vy) {
    const { x, y, scale } = this.view;
    const far = GLIDE_MS / scale;
    if (!prefersStillness()) this.#fly({ x: x - vx * far, y: y - vy * far, scale }, 3 * GLIDE_MS);
  }

  fit() {
    const [width, height] = this.#layout.size;
    const left = lap(this.#layout, width / 2, this.view.x);
    this.#fly(this.#framing([left, 0, width, height], this.#insets, CLOSEST));
  }

  /** @param {string[]} spaces @param {Insets} [insets] @param {number} [closest] */
  focus(spaces, insets = this.#insets, closest = CLOSEST_FOCUS) {
    if (!spaces.length) return;
    if (this.view.width)
      this.#fly(this.#framing(this.#around(spaces), insets, closest), FLIGHT_MS, insets);
    else this.#waiting = () => this.focus(spaces, insets, closest);
  }

  /** @param {string[]} spaces @param {Insets} [insets] */
  reveal(spaces, insets = this.#insets) {
    if (!spaces.length) return;
    if (!this.view.width) return this.focus(spaces, insets);
    const aim = this.#goal ?? this.view;
    const box = this.#around(spaces);
    const framed = this.#framing(box, insets, aim.scale);
    const [roomX, roomY] = this.#room(insets).map((pixels) => pixels / framed.scale);
    const slackX = Math.max(0, roomX - box[2]) / 2;
    const slackY = Math.max(0, roomY - box[3]) / 2;
    const x = clamp(aim.x, framed.x - slackX, framed.x + slackX);
    const y = clamp(aim.y, framed.y - slackY, framed.y + slackY);
    if (x === aim.x && y === aim.y && framed.scale === aim.scale) return;
    this.#fly({ x, y, scale: framed.scale }, FLIGHT_MS, insets);
  }

  /** Ends a flight where it is. */
  stop() {
    cancelAnimationFrame(this.#frame);
    this.#goal = null;
  }

  /**
   * The box that holds the spaces' names and counters, taken the short way round.
   * @param {string[]} names
   * @returns {Box}
   */
  #around(names) {
    const spaces = names.map((name) => this.#layout.spaces[name]);
    const first = spaces[0].centre[0] + lap(this.#layout, spaces[0].centre[0], this.view.x);
    const corners = spaces.flatMap(({ centre: [x, y], label: [left, top, width, height] }) => {
      const shift = lap(this.#layout, x, first);
      return [
        [shift + Math.min(x - AROUND_CENTRE, left), Math.min(y - AROUND_CENTRE, top)],
        [
          shift + Math.max(x + AROUND_CENTRE, left + width),
          Math.max(y + AROUND_CENTRE, top + height),
        ],
      ];
    });
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
  }

  /** @param {Box} box @param {Insets} insets @param {number} closest @returns {Aim} */
  #framing([x, y, width, height], insets, closest) {
    const { left = 0, right = 0, top = 0, bottom = 0 } = insets;
    const [roomX, roomY] = this.#room(insets);
    const scale = this.#allowed(Math.min(roomX / width, roomY / height, closest));
    return {
      x: x + width / 2 + (right - left) / 2 / scale,
      y: y + height / 2 + (bottom - top) / 2 / scale,
      scale,
    };
  }

  /** @param {Insets} insets */
  #room({ left = 0, right = 0, top = 0, bottom = 0 }) {
    return [this.view.width - left - right, this.view.height - top - bottom].map((n) =>
      Math.max(n, 1),
    );
  }

  /**
   * A world that wraps always fills the width, so that no space is in view twice. A board with
   * edges can be seen whole, clear of the panels.
   */
  #farthest() {
    const { size, wraps } = this.#layout;
    if (wraps) return this.view.width / size[0];
    const [roomX, roomY] = this.#room(this.#insets);
    return Math.min(roomX / size[0], roomY / size[1]);
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, this.#farthest(), CLOSEST);
  }

  /** @param {Aim} aim @param {Insets} insets @returns {Aim} */
  #bounded(aim, { left = 0, right = 0, top = 0, bottom = 0 }) {
    const { size, wraps } = this.#layout;
    const scale = this.#allowed(aim.scale);
    /** @type {(at: number, length: number, pixels: number, before: number, after: number) => number} */
    const within = (at, length, pixels, before, after) => {
      const [low, high] = [(pixels / 2 - before) / scale, length - (pixels / 2 - after) / scale];
      return low < high ? clamp(at, low, high) : (low + high) / 2;
    };
    return {
      x: wraps ? aim.x : within(aim.x, size[0], this.view.width, left, right),
      y: within(aim.y, size[1], this.view.height, top, bottom),
      scale,
    };
  }

  /** @param {Aim} aim */
  #set(aim, insets = this.#insets) {
    this.view = { ...this.view, ...this.#bounded(aim, insets) };
    this.#listener.moved(this.view);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#listener.rested(this.view), REST_MS);
  }

  /** @param {Aim} aim */
  #land(aim, insets = this.#insets) {
    this.stop();
    this.#set(aim, insets);
    clearTimeout(this.#timer);
    this.#listener.rested(this.view);
  }

  /** @param {Aim} aim */
  #fly(aim, duration = FLIGHT_MS, insets = this.#insets) {
    if (!this.view.width) return;
    if (prefersStillness()) return this.#land(aim, insets);
    this.stop();
    const from = this.view;
    const to = (this.#goal = this.#bounded(aim, insets));
    const start = performance.now();
    const step = () => {
      const left = (1 - (performance.now() - start) / duration) ** 3;
      if (left <= 0) return this.#land(to, insets);
      /** @type {(a: number, b: number) => number} */
      const between = (a, b) => b + (a - b) * left;
      const scale = 1 / between(1 / from.scale, 1 / to.scale);
      this.#set({ x: between(from.x, to.x), y: between(from.y, to.y), scale }, insets);
      this.#frame = requestAnimationFrame(step);
    };
    this.#frame = requestAnimationFrame(step);
  }
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
