/** The position, the viewer's draft and a report's arrows, on the board's map. */

import { createMap } from "../../board/map/index.js";
import { Marching } from "../marching.js";
import { Estates } from "./estates.js";

/** @import { Arrow as Drawn, Handlers, Layout, Marker, Stack, Tone } from "../../board/map/types.js" */
/** @import { Page } from "../page.js" */
/** @import { Arrow, Holding } from "../types.js" */

/** @type {Record<string, Tone>} */
const TONES = { attack: "attack", help: "land", board: "board", bombard: "place" };
/** Narrower than this, the whole world is too small to play on. */
const WHOLE_WORLD_PIXELS = 700;
const HOME_SCALE = 0.42;
const FAR_AWAY_WIDTH = 126;

export class Chart {
  /** @type {Record<string, string>} */
  #handed = {};
  #page;
  #element;
  #estates;

  /**
   * @param {Page} page
   * @param {HTMLElement} element
   * @param {{baseSvg: string, layout: string, unitsSvg: string}} drawings
   * @param {Handlers} handlers
   */
  constructor(page, element, drawings, handlers) {
    this.#page = page;
    this.#element = element;
    this.layout = withLargeCounters(JSON.parse(drawings.layout));
    this.map = createMap(element, { ...drawings, layout: this.layout, handlers });
    this.#estates = new Estates(element, this.layout);
  }

  /** @param {string} field */
  isSea = (field) => !!this.layout.spaces[field].sea;

  /** @param {string} field */
  nameOf(field) {
    return this.layout.spaces[field].name ?? field;
  }

  /** @param {string[]} fields */
  reveal(fields) {
    this.map.reveal(fields);
  }

  /** A phone's sheet may have grown over what was tapped. @param {string} field @param {number} x @param {number} y */
  uncover(field, x, y) {
    if (!this.#element.contains(document.elementFromPoint(x, y))) this.reveal([field]);
  }

  lookHome() {
    const { view, state } = this.#page;
    const own = Object.keys(view.fields).filter(
      (code) => state.seat && view.fields[code].owner === state.seat,
    );
    const home = own.find((code) => view.fields[code].capital === state.seat) ?? own[0] ?? "CEU";
    if (this.#element.clientWidth >= WHOLE_WORLD_PIXELS) this.map.fit();
    else this.map.focus([home], undefined, HOME_SCALE);
  }

  draw() {
    const { map } = this;
    const { shown, panel, draft, marching, pointed } = this.#page;
    const reports = panel.tab === "report";
    const verdicts = reports ? [] : draft.verdicts;
    const picked = marching?.count ? marching : null;
    const spaces = Object.entries(shown.fields).map(([code, holding]) => [
      code,
      {
        owner: this.isSea(code) ? undefined : holding.owner,
        stacks: this.#stacks(code, holding, !reports),
      },
    ]);
    const arrows = reports ? shown.report.arrows : verdicts.flatMap(({ arrow }) => arrow ?? []);
    const touched = arrows.filter(({ route }) => pointed.every((field) => route.includes(field)));
    const lit = pointed.length ? Object.fromEntries(pointed.map((code) => [code, "place"])) : null;
    const stacks = picked ? { [picked.thing]: picked.count } : {};
    this.#hand("position", { spaces: Object.fromEntries(spaces) }, map.show);
    this.#hand("selection", marching && { space: marching.field, stacks }, map.setSelection);
    this.#hand("targets", picked?.targets ?? (reports ? lit : null), map.setTargets);
    this.#hand("arrows", [...touched.map(drawn), ...this.#aimed()], map.setArrows);
    this.#hand("markers", [...this.#markers(arrows, reports)], map.setMarkers);
    this.#estates.show(shown, verdicts, this.#page.state.seat ?? "");
  }

  /** The map repaints whatever it is handed. @param {string} name @param {any} value @param {(value: any) => void} set */
  #hand(name, value, set) {
    const text = JSON.stringify(value);
    if (this.#handed[name] === text) return;
    this.#handed[name] = text;
    set(value);
  }

  /** @param {string} code @param {Holding} holding @param {boolean} isPresent @returns {Stack[]} */
  #stacks(code, { owner, armies, fleets, manned }, isPresent) {
    const power = owner ?? "Neutral";
    const { state } = this.#page;
    const marching =
      isPresent && state.draft && owner === state.seat && new Marching(this.#page, code);
    const stacks = [
      { key: "army", kind: "army", count: armies },
      { key: "fleet", kind: "fleet", count: fleets - manned },
      {
        key: "manned fleet",
        kind: "fleet",
        count: manned,
        cargo: [{ kind: "army", power, count: 1 }],
      },
    ];
    return stacks
      .filter(({ count }) => count > 0)
      .map((stack) => {
        const acts = !!marching && marching.things.includes(stack.key);
        const movable = acts && marching.left(stack.key) > 0;
        return { ...stack, power, movable, spent: acts && !movable };
      });
  }

  /** Where a click would send the picked units. @returns {Drawn[]} */
  #aimed() {
    const { marching, hovered, pointed, state } = this.#page;
    if (!marching) return [];
    const end = pointed[0] === marching.field ? pointed.at(-1) : marching.count ? hovered : null;
    const offers = marching.ways.length
      ? marching.ways
      : marching.offers.filter(({ route }) => route.at(-1) === end);
    return offers.map((offer) => ({
      route: offer.route,
      power: state.seat ?? "",
      tone: offer.kind === "bombard" ? TONES.bombard : marching.toneOf(offer),
      preview: true,
    }));
  }

  /** @param {Arrow[]} arrows @param {boolean} reports @returns {Generator<Marker>} */
  *#markers(arrows, reports) {
    const { shown, draft } = this.#page;
    const shots = arrows.filter(({ kind, failed }) => kind === "bombard" && !failed);
    const battles = shown.report.sections
      .flatMap(({ sentences }) => sentences)
      .filter(({ kind }) => reports && kind === "Battle");
    for (const space of new Set(battles.flatMap(({ fields }) => fields))) {
      yield { space, kind: "battle" };
    }
    for (const space of new Set(shots.flatMap(({ route }) => route.slice(-1)))) {
      yield { space, kind: "raid", label: "Bombardment" };
    }
    for (const space of new Set(reports ? [] : draft.faults.map(({ mark }) => mark?.field))) {
      if (space) yield { space, kind: "warning", label: "A faulty order" };
    }
  }
}

/**
 * Larger slots, which the map takes when it is far away, so that a seat's initial can still be read.
 * @param {Layout} layout
 */
function withLargeCounters(layout) {
  for (const { slots } of Object.values(layout.spaces)) {
    const forTwo = slots.find(({ offsets }) => offsets.length >= 4) ?? slots[0];
    const larger = [...new Set([slots[0], forTwo])].map(({ width, offsets }) => ({
      width: FAR_AWAY_WIDTH,
      offsets: offsets.map(
        (at, n) => offsets[n % 2] + ((at - offsets[n % 2]) * FAR_AWAY_WIDTH) / width,
      ),
    }));
    slots.unshift(...larger);
  }
  return layout;
}

/** @param {Arrow} arrow @returns {Drawn} */
function drawn({ route, seat, kind, failed }) {
  return { route, power: seat, tone: TONES[kind] ?? "move", preview: failed };
}
