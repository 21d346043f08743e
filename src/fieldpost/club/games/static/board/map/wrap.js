/** The world repeats from west to east, so every point has many copies. */

/** @import { Layout } from "./types.js" */

/**
 * What to add to `x` to reach its copy that is nearest to `near`.
 * @param {Layout} layout
 * @param {number} x
 * @param {number} near
 */
export function lap({ wraps, size: [width] }, x, near) {
  return wraps ? Math.round((near - x) / width) * width : 0;
}
