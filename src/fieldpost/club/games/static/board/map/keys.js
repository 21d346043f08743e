/** The keyboard: Tab reaches movable stacks and lit spaces, Enter picks, the rest steers. */

import { manner } from "./picking.js";

/** @import { Camera } from "./camera.js" */
/** @import { Picking } from "./picking.js" */

const PAN_PIXELS = 140;
export const ZOOM_STEP = 1.5;

/** @type {Record<string, (camera: Camera) => void>} */
const STEERING = {
  ArrowLeft: (camera) => camera.panStep(PAN_PIXELS, 0),
  ArrowRight: (camera) => camera.panStep(-PAN_PIXELS, 0),
  ArrowUp: (camera) => camera.panStep(0, PAN_PIXELS),
  ArrowDown: (camera) => camera.panStep(0, -PAN_PIXELS),
  "+": (camera) => camera.zoomStep(ZOOM_STEP),
  "=": (camera) => camera.zoomStep(ZOOM_STEP),
  "-": (camera) => camera.zoomStep(1 / ZOOM_STEP),
  0: (camera) => camera.fit(),
};

/**
 * @param {HTMLElement} root
 * @param {Camera} camera
 * @param {Picking} picking
 * @param {AbortSignal} signal
 */
export function watchKeys(root, camera, picking, signal) {
  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was the map's. */
  function obey(event) {
    const { key, target } = event;
    const hit = picking.hit(target);
    if (key === "Escape" && picking.dragging) {
      picking.drop({ calledOff: true });
    } else if (["Enter", " ", "Backspace"].includes(key) && hit && target instanceof Element) {
      const { x, y, width, height } = target.getBoundingClientRect();
      const how = manner(event, x + width / 2, y + height / 2);
      picking.click(hit, { ...how, secondary: key === "Backspace" });
    } else if (key in STEERING && !event.ctrlKey && !event.metaKey && !event.altKey) {
      STEERING[key](camera);
    } else {
      return false;
    }
    return true;
  }

  root.addEventListener("keydown", (event) => obey(event) && event.preventDefault(), { signal });
  root.addEventListener(
    "focusin",
    ({ target }) => {
      const hit = picking.hit(target);
      if (!hit || !(target instanceof Element && target.matches(":focus-visible"))) return;
      camera.reveal([hit.space]);
      picking.hover(hit.space);
    },
    { signal },
  );
}
