/** The view, translated for the map. */

import { badgeOf } from "./parts/forecast.js";
import { counted } from "./words.js";

/** @import { Arrow, Marker, Position, Stack as Counter, Tone } from "./map/types.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Forecast, Space, Stack, View } from "./types.js" */

/** @type {Record<string, Tone>} */
const TONES = { attack: "attack", raid: "attack", board: "board", land: "land" };

/** An offer's tone as the map has it. @param {string} tone */
export function toneOf(tone) {
  return TONES[tone] ?? "move";
}

/** All that tells a stack from the others in its space. @param {Stack} stack @returns {string} */
export function keyOf({ ids, cargo = [], power, kind, ...marks }) {
  const loads = cargo.map((load) => `${load.ids.length / ids.length} ${keyOf(load)}`);
  return [power, kind, ...Object.entries(marks).flat(), ...loads].join(" ");
}

/** @param {Stack} stack @returns {Counter} */
export function counterOf(stack) {
  const { kind, power, ids, spent, damaged, submerged, cargo = [] } = stack;
  return {
    key: keyOf(stack),
    ...{ kind, power, count: ids.length, spent, damaged, submerged },
    cargo: cargo.map((load) => ({
      kind: load.kind,
      power: load.power,
      count: load.ids.length / ids.length,
    })),
  };
}

/** @param {View} view @returns {Position} */
export function positionOf(view) {
  const moving = view.prompt?.prompt === "move";
  const spaces = Object.entries(view.spaces).map(
    ([name, { owner = null, damage, stacks = [], annex }]) => {
      const counters = stacks.map((stack) => ({
        ...counterOf(stack),
        movable: moving && [stack, ...(stack.cargo ?? [])].some((one) => one.movable),
      }));
      return [name, { owner, damage, stacks: counters, berth: annex }];
    },
  );
  return { spaces: Object.fromEntries(spaces) };
}

/** The turn's moves; once the fighting starts, only those into battles still to come. @param {View} view @returns {Arrow[]} */
export function arrowsOf({ arrows, power, phase, fights }) {
  return arrows
    .filter(({ route }) => phase !== "combat" || route[route.length - 1] in fights)
    .map(({ route, attack }) => {
      const tone = !attack ? "move" : route[route.length - 1] in fights ? "attack" : "board";
      return { route, power, tone };
    });
}

/** @param {View} view @param {Odds} odds @returns {Marker[]} */
export function markersOf({ fights, faults, warnings, markers: signs, spaces }, odds) {
  /** @type {Map<string, Marker>} A rocket shares a raid's badge, and a preview replaces one. */
  const badges = new Map();
  /** @param {string} fight @param {string} space @param {Forecast} [forecast] */
  const mark = (fight, space, forecast) => {
    const kind = isBattle(fight) ? "battle" : "raid";
    const told = forecast && !forecast.refusal && badgeOf(forecast);
    const preview = !!forecast && forecast === odds.preview;
    badges.set(`${kind} ${space}`, { space, kind, ...(told && { ...told, preview }) });
  };
  for (const [space, kinds] of Object.entries(fights)) {
    for (const kind of kinds) mark(kind, space, odds.of(kind, space));
  }
  if (odds.preview) mark(odds.preview.kind, odds.preview.space, odds.preview);
  const markers = [...badges.values()];
  for (const space of new Set([...faults, ...warnings].map((notice) => notice.space))) {
    if (space) markers.push({ space, kind: "warning" });
  }
  for (const { space, sign, text, power, figure } of signs) {
    if (spaces[space].annex) continue; // Its quay is its sign.
    markers.push({ space, kind: "sign", sign, power, tag: figure, meaning: text });
  }
  return markers;
}

/** @param {string} kind A fight's. */
export function isBattle(kind) {
  return kind === "land" || kind === "sea";
}

/** Whether one of the powers owns it, or has units in it. @param {Space} space @param {string[]} powers */
export function isHeld({ owner = "", stacks = [] }, powers) {
  return [owner, ...stacks.map(({ power }) => power)].some((one) => powers.includes(one));
}

/** Such as "Germany · 10 IPCs · Berlin". @param {View} view @param {string} name */
export function factsOf(view, name) {
  const { sea, stacks, owner, value, damage, oil, idle, annex } = view.spaces[name] ?? {};
  const city = view.cities.find(({ space }) => space === name);
  const facts = [
    owner ?? (!sea && !stacks?.length && "Neutral"),
    sea && owner && "convoy zone",
    annex && `on ${annex.zone}`,
    value && counted(value, "IPC") + (idle ? ", not collected" : ""),
    oil && `oil worth ${oil}`,
    city && `★ ${city.name}`,
  ];
  return [...facts, damage && `${damage} damage`].filter(Boolean).join(" · ");
}

/** Where to look when a power's turn begins. @param {View} view @param {string} power */
export function homeOf(view, power) {
  const { capital, holds_capital } = view.powers.find(({ name }) => name === power) ?? {};
  if (capital && holds_capital) return capital;
  const own = Object.entries(view.spaces).filter(([, { owner }]) => owner === power);
  /** The richest, and of those the best manned. @param {Space} space */
  const rank = ({ value = 0, stacks = [] }) => 100 * value + stacks.length;
  return own.sort(([, a], [, b]) => rank(b) - rank(a))[0]?.[0];
}
