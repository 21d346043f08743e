/** Where a space's counters stand. `fieldpost.atlas.picture` lays them out in the same way. */

/** @import { SpaceLayout } from "./types.js" */
/** @typedef {{x: number, y: number, width: number}} Slot */

/**
 * Places for `count` counters in reading order, as large as the space and `widest` allow.
 * @param {SpaceLayout} space
 * @param {number} count
 * @param {number} widest
 * @param {number} shape A slot's height over its width.
 * @returns {Slot[]}
 */
export function slotsFor({ centre, slots }, count, widest, shape) {
  const size =
    slots.find(({ width, offsets }) => width <= widest && offsets.length >= 2 * count) ??
    slots.at(-1);
  if (!size || !count) return [];
  // Past the smallest counters, each slot is shared by four, then by nine.
  const split = Math.ceil(Math.sqrt((2 * count) / size.offsets.length));
  const width = size.width / split;
  const places = Array.from({ length: count }, (_, number) => {
    const slot = Math.floor(number / split ** 2);
    const across = (number % split) - (split - 1) / 2;
    const down = (Math.floor(number / split) % split) - (split - 1) / 2;
    return {
      x: centre[0] + size.offsets[2 * slot] + across * width,
      y: centre[1] + size.offsets[2 * slot + 1] + down * width * shape,
      width,
    };
  });
  return places.sort((a, b) => a.y - b.y || a.x - b.x);
}
