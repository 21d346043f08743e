/** From a point on the screen to a space or a stack, and from there to the host's handlers. */

import { drawCounter } from "./counter.js";

/** @import { Counters } from "./counters.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Click, Drag, Handlers, Layout, Stack, StackClick } from "./types.js" */

/** @typedef {{space: string, stack?: Stack, cargo: number | null}} Hit */

/** A finger that lands this many pixels beside a movable counter of the same space still takes it. */
const FINGER_REACH = 12;

export class Picking {
  #stage;
  #ground;
  #counters;
  #layout;
  #handlers;
  /** @type {string | null} */
  #hovered = null;
  /** @type {{drag: Drag, ghost: SVGElement} | null} */
  #lifted = null;

  /**
   * @param {Stage} stage
   * @param {Ground} ground
   * @param {Counters} counters
   * @param {Layout} layout
   * @param {Handlers} handlers
   */
  constructor(stage, ground, counters, layout, handlers) {
    this.#stage = stage;
    this.#ground = ground;
    this.#counters = counters;
    this.#layout = layout;
    this.#handlers = handlers;
  }

  get dragging() {
    return this.#lifted !== null;
  }

  /** @param {EventTarget | null} target @returns {Hit | null} */
  hit(target) {
    if (!(target instanceof Element) || !this.#stage.root.contains(target)) return null;
    /** @param {string} name */
    const nearest = (name) => target.closest(`[${name}]`)?.getAttribute(name) ?? null;
    const space = nearest("data-post") ?? nearest("data-space");
    if (space === null) return null;
    const [key, cargo] = [nearest("data-stack"), nearest("data-cargo")];
    const stack = key === null ? undefined : this.#counters.stack(space, key);
    return { space, stack, cargo: cargo === null ? null : Number(cargo) };
  }

  /** @param {PointerEvent} event */
  under({ clientX: x, clientY: y, pointerType }) {
    const element = document.elementFromPoint(x, y);
    const hit = this.hit(element);
    if (!hit || hit.stack || pointerType !== "touch" || element?.matches("[data-spot]")) return hit;
    const own = `[data-movable][data-in="${CSS.escape(hit.space)}"]`;
    const near = [...this.#stage.pieces.querySelectorAll(own)]
      .map((counter) => ({ counter, gap: gap(counter.getBoundingClientRect(), x, y) }))
      .filter(({ gap }) => gap <= FINGER_REACH)
      .sort((a, b) => a.gap - b.gap);
    return near.length ? this.hit(near[0].counter) : hit;
  }

  /** @param {Hit} hit @param {Omit<Click, "space">} how */
  click({ space, stack, cargo }, how) {
    if (stack) this.#handlers.onStack?.({ ...how, space, stack, cargo });
    else this.#handlers.onSpace?.({ ...how, space });
  }

  /** @param {string | null} space */
  hover(space) {
    if (space === this.#hovered) return;
    this.#hovered = space;
    this.#ground.hover(space);
    if (!this.#lifted) this.#handlers.onHover?.(space);
  }

  /** @param {StackClick} click */
  lift(click) {
    const drag = { ...click, over: click.space };
    this.#handlers.onDragStart?.(drag);
    // The host has had its say on how many come along.
    const stack = this.#counters.stack(click.space, click.stack.key) ?? click.stack;
    const count = this.#counters.picked(click.space, stack) || stack.count;
    const ghost = drawCounter({ ...stack, count, selected: 0 }, this.#layout);
    ghost.classList.add("map-ghost");
    ghost.toggleAttribute("data-touch", click.touch);
    this.#stage.root.append(ghost);
    this.#lifted = { drag, ghost };
  }

  /** @param {Omit<Click, "space">} how */
  carry(how) {
    if (!this.#lifted) return;
    const { drag, ghost } = this.#lifted;
    const { left, top } = this.#stage.root.getBoundingClientRect();
    const over = this.hit(document.elementFromPoint(how.x, how.y))?.space ?? null;
    ghost.style.translate = `${how.x - left}px ${how.y - top}px`;
    this.#lifted.drag = { ...drag, ...how, over };
    this.hover(over);
    if (over !== drag.over) this.#handlers.onDragOver?.(this.#lifted.drag);
  }

  /** @param {{calledOff: boolean}} how */
  drop({ calledOff }) {
    if (!this.#lifted) return;
    const { drag, ghost } = this.#lifted;
    ghost.remove();
    this.hover(null);
    this.#lifted = null;
    this.#handlers.onDrop?.(calledOff ? { ...drag, over: null } : drag);
  }
}

/**
 * @param {PointerEvent | KeyboardEvent} event
 * @param {number} x
 * @param {number} y
 * @returns {Omit<Click, "space">}
 */
export function manner(event, x, y) {
  const pointer = event instanceof PointerEvent ? event : null;
  return {
    shift: event.shiftKey,
    ctrl: event.ctrlKey || event.metaKey,
    alt: event.altKey,
    secondary: pointer?.button === 2,
    touch: pointer?.pointerType === "touch",
    x,
    y,
  };
}

/** @param {DOMRect} box @param {number} x @param {number} y */
function gap({ left, right, top, bottom }, x, y) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}
