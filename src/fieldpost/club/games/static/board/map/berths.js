/** Where a space that the drawn map lacks, such as a port, is put: in a zone, off a territory's coast. */

/** @import { Ground } from "./ground.js" */
/** @import { Berth, Layout, Point, SpaceLayout } from "./types.js" */

/** Of the quay that stands for the space. Its ships lie in rows of two beside it. */
const QUAY = 40;
const SHIP = 48;
const ROWS = 4;
const OFFSHORE = 30;
const COAST_POINTS = 48;
const BEARINGS = Array.from({ length: 8 }, (_, step) => (step * Math.PI) / 4);
/** Of a space's slots, so many are likely to have a counter. */
const USUAL_STACKS = 4;

/**
 * @param {Layout} layout @param {Ground} ground
 * @param {Berth} berth
 * @returns {SpaceLayout}
 */
export function layOutBerth(layout, ground, { territory, zone }) {
  const coast = ground.pointsAround(territory, COAST_POINTS);
  const wet = coast
    .flatMap((shore) => BEARINGS.map((angle) => ({ shore, at: away(shore, angle, OFFSHORE) })))
    .filter(({ at }) => ground.spaceAt(at) === zone);
  const { centre } = layout.spaces[territory];
  const taken = Object.values(layout.spaces).flatMap(busyPoints);
  const choices = (wet.length ? wet : [{ shore: centre, at: away(centre, 0, 2 * QUAY) }])
    .flatMap((place) => [-1, 1].map((side) => ({ ...place, side })))
    .map((choice) => ({ ...choice, room: roomAt(choice.at, choice.side, taken) }));
  const { shore, at, side } = choices.reduce((best, one) => (one.room > best.room ? one : best));
  const offsets = Array.from({ length: 2 * ROWS }, (_, slot) => [
    side * (QUAY / 2 + SHIP * (0.5 + (slot % 2))),
    SHIP * layout.counterShape * Math.floor(slot / 2),
  ]);
  /** @type {SpaceLayout["label"]} */
  const label = [at[0] - QUAY / 2, at[1] - QUAY / 2, QUAY, QUAY];
  const slots = [{ width: SHIP, offsets: offsets.flat() }];
  return { sea: true, shade: 0, box: label, label, centre: at, slots, leader: shore, added: true };
}

/** @param {Point} from @param {number} angle @param {number} length @returns {Point} */
function away([x, y], angle, length) {
  return [Math.round(x + length * Math.cos(angle)), Math.round(y + length * Math.sin(angle))];
}

/** Where a space's name and first counters are. @param {SpaceLayout} space @returns {Point[]} */
function busyPoints({ centre: [x, y], label: [left, top, width, height], slots }) {
  const offsets = slots[0]?.offsets.slice(0, 2 * USUAL_STACKS) ?? [];
  /** @type {Point[]} */
  const points = [0, 0.5, 1].map((share) => [left + share * width, top + height / 2]);
  for (let n = 0; n < offsets.length; n += 2) points.push([x + offsets[n], y + offsets[n + 1]]);
  return points;
}

/** How far the quay and its first ships would be from all else. @param {Point} at @param {number} side @param {Point[]} taken */
function roomAt([x, y], side, taken) {
  const xs = [0, 1, 2].map((step) => x + side * step * SHIP);
  let room = Infinity;
  for (const [a, b] of taken)
    for (const own of xs) room = Math.min(room, Math.hypot(a - own, b - y));
  return room;
}
