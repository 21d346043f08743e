/**
 * The map. It knows no rules and fetches nothing: the host shows it a position and hears what
 * the player picked. The host links `map.css` and gives the element a size.
 *
 *     const map = createMap(element, { baseSvg, layout, unitsSvg, handlers: { onStack, onSpace } });
 *     map.show({ spaces: { Russia: { owner: "USSR", stacks: [infantry] } } });
 *     map.setTargets({ "West Russia": "attack", Caucasus: "move" });
 *
 * The symbols of `unitsSvg` join the page, so panels may `<use href="#unit-inf">` as well.
 *
 * For tests, each of these is in the page once, on the side of the seam that is in view:
 * - `[data-stack=KEY][data-in=SPACE]`, a counter, with `data-kind`, `-power`, `-count`, `-selected`;
 * - `[data-spot=SPACE]`, the space's name, which no counter covers, with `data-owner` and `-tone`;
 * - `[data-arrow="A > B"]` and `[data-marker=KIND][data-in=SPACE]`.
 */

import { Arrows } from "./arrows.js";
import { layOutBerth } from "./berths.js";
import { Camera } from "./camera.js";
import { Counters } from "./counters.js";
import { watchGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { ZOOM_STEP, watchKeys } from "./keys.js";
import { Markers } from "./markers.js";
import { Picking } from "./picking.js";
import { Stage } from "./stage.js";

export { drawCounter } from "./counter.js";

/** @typedef {import("./types.js").Arrow} Arrow */
/** @typedef {import("./types.js").Cargo} Cargo */
/** @typedef {import("./types.js").Click} Click */
/** @typedef {import("./types.js").Drag} Drag */
/** @typedef {import("./types.js").Handlers} Handlers */
/** @typedef {import("./types.js").Insets} Insets */
/** @typedef {import("./types.js").Layout} Layout */
/** @typedef {import("./types.js").Marker} Marker */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Selection} Selection */
/** @typedef {import("./types.js").Stack} Stack */
/** @typedef {import("./types.js").StackClick} StackClick */
/** @typedef {import("./types.js").Tone} Tone */

/**
 * Each `set…` replaces what was set before, and outlasts `show`.
 * @typedef {object} BoardMap
 * @property {Layout} layout With the powers' `palette`.
 * @property {(position: Position) => void} show Redraws only the counters that changed.
 * @property {(selection: Selection | null) => void} setSelection
 * @property {(targets: Record<string, Tone> | null) => void} setTargets Lights these spaces and
 *   dims the rest.
 * @property {(arrows: Arrow[]) => void} setArrows
 * @property {(markers: Marker[]) => void} setMarkers
 * @property {(insets: Insets) => void} setInsets Lets the player pan every space clear of panels
 *   that lie over the map. `focus`, `reveal` and `fit` use these unless given others.
 * @property {(spaces: string[], insets?: Insets, closest?: number) => void} focus Pans and zooms to
 *   frame the spaces, at no more than `closest` pixels to a canvas unit.
 * @property {(spaces: string[], insets?: Insets) => void} reveal Moves only if it must, and never
 *   zooms in.
 * @property {() => void} zoomIn
 * @property {() => void} zoomOut
 * @property {() => void} fit Shows the whole world.
 * @property {() => void} destroy
 */

/**
 * @param {HTMLElement} element
 * @param {{baseSvg: string, layout: Layout | string, unitsSvg: string, handlers?: Handlers}} given
 *   The texts of `fieldpost.atlas`; the layout may be parsed already.
 * @returns {BoardMap}
 */
export function createMap(element, { baseSvg, layout: given, unitsSvg, handlers = {} }) {
  /** @type {Layout} */
  const layout = typeof given === "string" ? JSON.parse(given) : given;
  const life = new AbortController();
  const stage = new Stage(element, layout, baseSvg, unitsSvg);
  const ground = new Ground(stage, layout);
  const counters = new Counters(stage, layout);
  const arrows = new Arrows(stage, layout, (space, point) => counters.covers(space, point));
  const markers = new Markers(stage, layout);
  const camera = new Camera(layout, {
    moved: (view) => stage.move(view),
    rested(view) {
      stage.sharpen(view);
      counters.rescale(view.scale);
      arrows.rescale(view.scale);
    },
  });
  /** @type {Map<string, string>} The zone of each space that has been added to the layout. */
  const berths = new Map();
  /** A turn's log may name a space that a take-back has removed. @param {string[]} spaces */
  const drawn = (spaces) => spaces.filter((name) => name in layout.spaces);
  const picking = new Picking(stage, ground, counters, layout, handlers);
  watchGestures(stage.root, camera, picking, life.signal);
  watchKeys(stage.root, camera, picking, life.signal);

  const measure = () => camera.resize(stage.root.clientWidth, stage.root.clientHeight);
  const resizes = new ResizeObserver(measure);
  resizes.observe(stage.root);
  measure();

  return {
    layout,
    show(position) {
      for (const [name, { berth }] of Object.entries(position.spaces)) {
        if (!berth || berths.get(name) === berth.zone) continue;
        berths.set(name, berth.zone);
        delete layout.spaces[name];
        layout.spaces[name] = layOutBerth(layout, ground, berth);
        counters.addPost(name);
      }
      ground.colour(position);
      counters.show(position);
      arrows.redraw();
    },
    setSelection(selection) {
      ground.select(selection?.space ?? null);
      counters.select(selection);
    },
    setTargets(targets) {
      ground.light(targets ?? {});
      counters.light(targets ?? {});
    },
    setArrows: (list) => arrows.show(list),
    setMarkers: (list) => markers.show(list),
    setInsets: (insets) => camera.setInsets(insets),
    focus: (spaces, insets, closest) => camera.focus(drawn(spaces), insets, closest),
    reveal: (spaces, insets) => camera.reveal(drawn(spaces), insets),
    zoomIn: () => camera.zoomStep(ZOOM_STEP),
    zoomOut: () => camera.zoomStep(1 / ZOOM_STEP),
    fit: () => camera.fit(),
    destroy() {
      picking.drop({ calledOff: true });
      life.abort();
      resizes.disconnect();
      camera.stop();
      stage.root.remove();
    },
  };
}
