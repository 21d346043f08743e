/** Mouse, pen and fingers: a press becomes a click, a long press, a pan, a pinch or a drag. */

import { manner } from "./picking.js";

/** @import { Camera } from "./camera.js" */
/** @import { Hit, Picking } from "./picking.js" */

const MOUSE_SLOP = 4;
const FINGER_SLOP = 9;
const LONG_PRESS_MS = 500;
/** A pan that pauses this long before it ends is no flick. */
const FLICK_MS = 70;
/** A stack carried this near to an edge pans the map, by up to so many pixels a frame. */
const EDGE = { width: 32, speed: 12 };

/**
 * @param {HTMLElement} root
 * @param {Camera} camera
 * @param {Picking} picking
 * @param {AbortSignal} signal
 */
export function watchGestures(root, camera, picking, signal) {
  const gestures = new Gestures(root, camera, picking);
  root.addEventListener("pointerdown", (event) => gestures.down(event), { signal });
  root.addEventListener("pointermove", (event) => gestures.move(event), { signal });
  root.addEventListener("pointerup", (event) => gestures.up(event), { signal });
  root.addEventListener("pointercancel", (event) => gestures.cancel(event), { signal });
  root.addEventListener("pointerleave", () => picking.hover(null), { signal });
  root.addEventListener("wheel", (event) => gestures.wheel(event), { signal, passive: false });
  root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  // A panel that opens under the finger must not get the click that follows the tap.
  root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), {
    signal,
  });
}

class Gestures {
  #root;
  #camera;
  #picking;
  /** @type {Map<number, PointerEvent>} The latest word from each pointer that is down. */
  #pointers = new Map();
  /** @type {{event: PointerEvent, hit: Hit | null} | null} A press that has not moved yet. */
  #press = null;
  #panning = false;
  #speed = { x: 0, y: 0 };
  #timer = 0;

  /** @param {HTMLElement} root @param {Camera} camera @param {Picking} picking */
  constructor(root, camera, picking) {
    this.#root = root;
    this.#camera = camera;
    this.#picking = picking;
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    this.#root.setPointerCapture(event.pointerId);
    this.#camera.stop();
    this.#endPress();
    this.#speed = { x: 0, y: 0 };
    this.#setPanning(this.#pointers.size > 1);
    if (this.#panning) return this.#picking.drop({ calledOff: true });
    this.#press = { event, hit: this.#picking.under(event) };
    if (event.pointerType === "touch") {
      this.#timer = setTimeout(() => this.#click(event, true), LONG_PRESS_MS);
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const before = this.#press?.event ?? this.#pointers.get(event.pointerId);
    if (!before || !this.#pointers.has(event.pointerId)) {
      return this.#picking.hover(this.#picking.hit(event.target)?.space ?? null);
    }
    this.#pointers.set(event.pointerId, event);
    if (this.#press) {
      if (distance(before, event) <= (event.pointerType === "mouse" ? MOUSE_SLOP : FINGER_SLOP))
        return;
      this.#leavePress(this.#press);
    }
    if (this.#picking.dragging) this.#picking.carry(manner(event, event.clientX, event.clientY));
    else if (this.#panning) this.#pan(before, event);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    this.#pointers.delete(event.pointerId);
    if (this.#pointers.size) return;
    const flicked = this.#panning && event.timeStamp - last.timeStamp < FLICK_MS;
    if (flicked && event.pointerType === "touch") this.#camera.glide(this.#speed.x, this.#speed.y);
    this.#setPanning(false);
    if (event.button !== 1) this.#click(event, event.button === 2);
    this.#endPress();
    this.#picking.drop({ calledOff: false });
  }

  /** @param {PointerEvent} event */
  cancel(event) {
    this.#pointers.delete(event.pointerId);
    this.#endPress();
    this.#setPanning(false);
    this.#picking.drop({ calledOff: true });
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      return this.#camera.pan(-event.deltaX * unit, 0);
    // A pinch on a touchpad arrives as a wheel with Control held, in much smaller steps.
    const turn = event.deltaY * unit * (event.ctrlKey ? 0.01 : 0.002);
    this.#zoom(Math.exp(-Math.max(-0.4, Math.min(turn, 0.4))), event.clientX, event.clientY);
  }

  /** @param {PointerEvent} event @param {boolean} secondary */
  #click(event, secondary) {
    const hit = this.#press?.hit;
    this.#endPress();
    if (hit)
      this.#picking.click(hit, { ...manner(event, event.clientX, event.clientY), secondary });
  }

  /** @param {{event: PointerEvent, hit: Hit | null}} press */
  #leavePress({ event, hit }) {
    this.#endPress();
    if (!hit?.stack?.movable || event.button !== 0) return this.#setPanning(true);
    this.#picking.lift({
      ...manner(event, event.clientX, event.clientY),
      ...hit,
      stack: hit.stack,
    });
    this.#panAtEdges(event.pointerId);
  }

  #endPress() {
    clearTimeout(this.#timer);
    this.#press = null;
  }

  /** @param {boolean} panning */
  #setPanning(panning) {
    this.#panning = panning;
    this.#root.toggleAttribute("data-panning", panning);
  }

  /** @param {PointerEvent} before @param {PointerEvent} now */
  #pan(before, now) {
    const [dx, dy] = [now.clientX - before.clientX, now.clientY - before.clientY];
    const other = [...this.#pointers.values()].find(({ pointerId }) => pointerId !== now.pointerId);
    if (other) {
      const factor = Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1);
      this.#zoom(
        factor,
        (before.clientX + other.clientX) / 2,
        (before.clientY + other.clientY) / 2,
      );
      return this.#camera.pan(dx / 2, dy / 2);
    }
    const time = Math.max(now.timeStamp - before.timeStamp, 8);
    this.#speed = { x: (this.#speed.x + dx / time) / 2, y: (this.#speed.y + dy / time) / 2 };
    this.#camera.pan(dx, dy);
  }

  /** @param {number} factor @param {number} x @param {number} y */
  #zoom(factor, x, y) {
    const { left, top } = this.#root.getBoundingClientRect();
    this.#camera.zoom(factor, x - left, y - top);
  }

  /** @param {number} pointerId */
  #panAtEdges(pointerId) {
    const event = this.#pointers.get(pointerId);
    if (!event || !this.#picking.dragging) return;
    const { left, right, top, bottom } = this.#root.getBoundingClientRect();
    /** @param {number} gap */
    const push = (gap) => EDGE.speed * Math.min(1, Math.max(0, 1 - gap / EDGE.width));
    const { clientX: x, clientY: y } = event;
    const [dx, dy] = [push(x - left) - push(right - x), push(y - top) - push(bottom - y)];
    if (dx || dy) {
      this.#camera.pan(dx, dy);
      this.#picking.carry(manner(event, x, y));
    }
    requestAnimationFrame(() => this.#panAtEdges(pointerId));
  }
}

/** @param {PointerEvent} a @param {PointerEvent} b */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
