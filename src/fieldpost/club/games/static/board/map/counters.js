/** The counters on the board, space by space. An element lasts as long as its stack's key does. */

import { SLOT, coloursOf, describe, face } from "./counter.js";
import { SIGNS } from "./signs.js";
import { slotsFor } from "./slots.js";
import { setAttributes, svg } from "./svg.js";

/** @import { Slot } from "./slots.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Layout, Point, Position, Selection, SpaceLayout, Stack, Tone } from "./types.js" */

/**
 * @typedef {object} Post What is drawn for one space.
 * @property {SVGElement} group
 * @property {SVGElement} spot
 * @property {SVGElement} tray
 * @property {Slot[]} slots Those in use.
 * @property {Map<string, {element: SVGElement, drawnAs: string}>} counters
 */

/** Zoomed in, counters are taken from smaller slots, so that they stay about this many pixels wide. */
const WIDEST_PIXELS = 52;
/** Every space has slots of this width or less. */
const ALWAYS_OFFERED = 48;

export class Counters {
  #stage;
  #layout;
  /** @type {Map<string, Post>} */
  #posts = new Map();
  /** @type {Position} */
  #position = { spaces: {} };
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Record<string, Tone>} */
  #targets = {};
  #widest = Infinity;

  /** @param {Stage} stage @param {Layout} layout */
  constructor(stage, layout) {
    this.#stage = stage;
    this.#layout = layout;
    // Beneath every counter, so that an island takes no click from a ship close by.
    const islands = stage.pieces.appendChild(svg("g"));
    for (const [name, { centre, reach }] of Object.entries(layout.spaces)) {
      this.addPost(name);
      if (reach) {
        const target = svg("path", { class: "map-reach", "data-post": name, d: reach });
        islands.append(stage.anchor(target, centre[0]));
      }
    }
    this.#drawAll();
  }

  /** For a space of the layout. @param {string} name */
  addPost(name) {
    const { label, centre } = this.#layout.spaces[name];
    const [x, y, width, height] = label;
    const box = { x, y, width, height };
    const spot = svg("rect", { class: "map-spot", "data-spot": name, role: "button", ...box });
    const tray = svg("g", { class: "map-tray" });
    const group = svg("g", { "data-post": name }, tray, spot);
    this.#posts.get(name)?.group.remove();
    this.#posts.set(name, { group, spot, tray, slots: [], counters: new Map() });
    this.#stage.pieces.append(this.#stage.anchor(group, centre[0]));
  }

  /** @param {Position} position */
  show(position) {
    this.#position = position;
    this.#drawAll();
  }

  /** @param {Selection | null} selection */
  select(selection) {
    const changed = [this.#selection, selection];
    this.#selection = selection;
    for (const each of changed) if (each) this.#draw(each.space);
  }

  /** @param {Record<string, Tone>} targets */
  light(targets) {
    const changed = Object.keys({ ...this.#targets, ...targets });
    this.#targets = targets;
    for (const name of changed) this.#draw(name);
  }

  /** @param {number} scale */
  rescale(scale) {
    const widest = Math.max(WIDEST_PIXELS / scale, ALWAYS_OFFERED);
    if (widest === this.#widest) return;
    this.#widest = widest;
    this.#drawAll();
  }

  /** The stack as the host gave it. @param {string} space @param {string} key */
  stack(space, key) {
    return this.#position.spaces[space]?.stacks?.find((stack) => stack.key === key);
  }

  /** @param {string} space @param {Stack} stack */
  picked(space, stack) {
    const picks = this.#selection?.space === space ? this.#selection.stacks : undefined;
    return picks ? (picks[stack.key] ?? 0) : (stack.selected ?? 0);
  }

  /** Whether a counter of the space stands on the point. @param {string} space @param {Point} point */
  covers(space, [x, y]) {
    return (this.#posts.get(space)?.slots ?? []).some(
      (slot) =>
        Math.abs(x - slot.x) <= slot.width / 2 &&
        Math.abs(y - slot.y) <= (slot.width / 2) * this.#layout.counterShape,
    );
  }

  #drawAll() {
    for (const name of this.#posts.keys()) this.#draw(name);
  }

  /** @param {string} name */
  #draw(name) {
    const post = this.#posts.get(name);
    if (!post) return;
    const { owner, stacks = [], berth } = this.#position.spaces[name] ?? {};
    const tone = this.#targets[name];
    setAttributes(post.spot, {
      "aria-label": [name, owner && `held by ${owner}`, tone && `${tone} here`]
        .filter(Boolean)
        .join(", "),
      "data-owner": owner,
      "data-tone": tone,
      tabindex: tabIndex(post.spot, !!tone),
    });

    for (const [key, { element }] of post.counters) {
      if (stacks.some((stack) => stack.key === key)) continue;
      element.remove();
      post.counters.delete(key);
    }
    const space = this.#layout.spaces[name];
    const slots = slotsFor(space, stacks.length, this.#widest, this.#layout.counterShape);
    post.slots = slots;
    slots.forEach((slot, index) => this.#drawStack(name, post, stacks[index], slot));
    setAttributes(post.group, { display: space.added && !berth ? "none" : null });
    if (berth) this.#drawQuay(post, space, this.#position.spaces[berth.territory]?.owner, tone);
    else if (space.leader) this.#drawTray(post.tray, space.leader, slots, owner, tone);
  }

  /**
   * A basin under a berth's ships, with its sign, tied to the coast.
   * @param {Post} post @param {SpaceLayout} space
   * @param {string | null | undefined} owner @param {Tone | undefined} tone
   */
  #drawQuay({ tray, slots }, { centre: [x, y], leader, label }, owner, tone) {
    this.#drawTray(tray, leader ?? [x, y], [{ x, y, width: label[2] + 4 }, ...slots], owner, tone);
    const { counter } = coloursOf(owner, this.#layout);
    tray.append(
      svg("circle", { cx: x, cy: y, r: 16, fill: counter, stroke: "none" }),
      svg("path", {
        class: "map-emblem",
        d: SIGNS.port,
        transform: `translate(${x} ${y}) scale(1.2)`,
      }),
    );
  }

  /** @param {string} name @param {Post} post @param {Stack} given @param {Slot} slot */
  #drawStack(name, post, given, { x, y, width }) {
    const stack = { ...given, selected: this.picked(name, given) };
    if (stack.kind === "ic") stack.damage ??= this.#position.spaces[name].damage;
    const counter = post.counters.get(stack.key) ?? {
      element: post.group.appendChild(svg("g", { class: "map-counter", role: "button" })),
      drawnAs: "",
    };
    post.counters.set(stack.key, counter);
    const drawnAs = describe(stack);
    setAttributes(counter.element, {
      transform: `translate(${x} ${y}) scale(${(width / SLOT.width).toFixed(3)})`,
      tabindex: tabIndex(counter.element, !!stack.movable),
      "aria-label": `${drawnAs}, in ${name}`,
      "data-stack": stack.key,
      "data-in": name,
      "data-kind": stack.kind,
      "data-power": stack.power,
      "data-count": stack.count,
      "data-damage": stack.damage || null,
      "data-selected": stack.selected,
      "data-movable": !!stack.movable,
    });
    if (drawnAs === counter.drawnAs) return;
    counter.drawnAs = drawnAs;
    counter.element.replaceChildren(svg("title", {}, drawnAs), face(stack, this.#layout));
  }

  /**
   * A patch of the land's colour under counters that stand offshore, tied to their island.
   * @param {SVGElement} tray
   * @param {[number, number]} leader
   * @param {Slot[]} slots
   * @param {string | null | undefined} owner
   * @param {Tone | undefined} tone
   */
  #drawTray(tray, [cx, cy], slots, owner, tone) {
    if (!slots.length) return tray.replaceChildren();
    const half = Math.max(...slots.map((slot) => slot.width)) / 2;
    const [across, down] = [half + 3, half * this.#layout.counterShape + 3];
    const [xs, ys] = [slots.map((slot) => slot.x), slots.map((slot) => slot.y)];
    const [x, y] = [Math.min(...xs) - across, Math.min(...ys) - down];
    const [width, height] = [Math.max(...xs) + across - x, Math.max(...ys) + down - y];
    const fill = coloursOf(owner, this.#layout).lands[0];
    tray.replaceChildren(
      svg("path", { d: `M${cx} ${cy}L${x + width / 2} ${y + height / 2}` }),
      svg("circle", { cx, cy, r: 4 }),
      svg("rect", { x, y, width, height, rx: 9, fill, "data-tone": tone }),
    );
  }
}

/** What has the focus keeps it, so that the map's keys go on working after a move. @param {Element} element @param {boolean} isOffered */
function tabIndex(element, isOffered) {
  if (isOffered) return 0;
  return element === document.activeElement ? -1 : null;
}
