/** One counter: its picture and its name. */

import { svg } from "./svg.js";

/** @import { Cargo, Colours, Layout, Stack } from "./types.js" */

/** A counter is drawn around the origin, for a slot of this size. */
export const SLOT = { width: 65, height: 50 };

/** @type {Record<string, [one: string, many?: string]>} */
const NAMES = {
  inf: ["infantry", "infantry"],
  art: ["artillery", "artillery"],
  arm: ["tank"],
  aa: ["antiaircraft gun"],
  ic: ["industrial complex", "industrial complexes"],
  ftr: ["fighter"],
  bmb: ["bomber"],
  trn: ["transport"],
  sub: ["submarine"],
  des: ["destroyer"],
  cru: ["cruiser"],
  ac: ["carrier"],
  bb: ["battleship"],
  army: ["army", "armies"],
  fleet: ["fleet"],
};

/**
 * A counter as a picture of its own, for panels. It fills the width that CSS gives it.
 * @param {Omit<Stack, "key">} stack
 * @param {Layout} layout
 */
export function drawCounter(stack, layout) {
  const viewBox = [-SLOT.width / 2, -SLOT.height / 2, SLOT.width, SLOT.height].join(" ");
  const attributes = { class: "map-picture", viewBox, role: "img", "aria-label": describe(stack) };
  return svg("svg", attributes, face(stack, layout));
}

/**
 * @param {Omit<Stack, "key">} stack
 * @param {Layout} layout
 */
export function face(stack, layout) {
  const { kind, power, count, selected = 0, cargo = [] } = stack;
  const { counter, bright } = coloursOf(power, layout);
  const plate = { x: -31, y: -23.5, width: 62, height: 47, rx: 7 };
  const figure = cargo.length
    ? { x: -19, y: -2, width: 38, height: 24 }
    : { x: -27, y: -22.5, width: 53, height: 33 };
  const drawn = svg(
    "g",
    {
      class: "map-face",
      "data-spent": !!stack.spent,
      "data-picked": selected > 0,
      "data-submerged": !!stack.submerged,
    },
    svg("rect", { class: "map-plate", ...plate, fill: counter, stroke: bright }),
    svg("use", { class: "map-figure", href: figureOf(kind, layout), ...figure }),
    svg("use", { href: markOf(power, layout), ...MARK, color: bright }),
    ...deck(cargo, layout),
  );
  if (stack.submerged) drawn.append(svg("path", { class: "map-waves", d: WAVES }));
  if (stack.damaged) drawn.append(svg("path", { class: "map-flame", d: FLAME }));
  if (stack.damage) {
    drawn.append(
      svg("rect", { class: "map-damage", x: -12, y: -1, width: 42, height: 23.5, rx: 6 }),
      svg("text", { class: "map-points", x: 9, y: 18.5 }, `−${stack.damage}`),
    );
  }
  if (stack.spent && !cargo.length)
    drawn.append(svg("path", { class: "map-tick", d: "M16-16l4 4 7-8" }));
  if (count > 1 || selected) {
    const text = selected && selected < count ? `${selected}/${count}` : String(count);
    const size = Math.min(cargo.length ? 24 : 30, 76 / text.length);
    drawn.append(svg("text", { class: "map-count", x: 29, y: 20.5, "font-size": size }, text));
  }
  return drawn;
}

const MARK = { x: -28, y: 10.5, width: 11, height: 11 };
const CARRIED = { x: -14, y: -9, width: 28, height: 18 };
const WAVES = `M-28-17${"q4.7-5 9.3 0t9.3 0".repeat(3)}`;
const FLAME = "M-20-5c-9-1-10-8-6-13 0 3 2 3 2 3-1-5 2-8 5-9 0 5 7 7 7 13 0 4-4 6-8 6z";

/**
 * Small counters along the top: one for each unit, or for each kind when there are many.
 * @param {Cargo[]} cargo
 * @param {Layout} layout
 */
function deck(cargo, layout) {
  const few = cargo.reduce((sum, { count }) => sum + count, 0) <= 2;
  const chips = cargo.flatMap((load, index) =>
    Array.from({ length: few ? load.count : 1 }, () => ({ ...load, index })),
  );
  const pitch = Math.min(30, 60 / chips.length);
  return chips.map(({ kind, power, count, index }, place) => {
    const { counter, bright } = coloursOf(power, layout);
    const x = (place - (chips.length - 1) / 2) * pitch;
    const chip = svg(
      "g",
      {
        "data-cargo": index,
        "data-carried": kind,
        transform: `translate(${x} -11.5) scale(${pitch / 30})`,
      },
      svg("rect", { x: -14.5, y: -10.5, width: 29, height: 21, rx: 4.5, fill: bright }),
      svg("use", { href: figureOf(kind, layout), ...CARRIED, color: counter }),
    );
    if (!few && count > 1) {
      chip.append(
        svg("text", { class: "map-count", x: 14, y: 10, "font-size": 15 }, String(count)),
      );
    }
    return chip;
  });
}

/** Such as "1 UK transport, carrying 2 USA infantry, moved". @param {Omit<Stack, "key">} stack */
export function describe(stack) {
  const { cargo = [], count, selected } = stack;
  const notes = [
    cargo.length && `${count > 1 ? "each " : ""}carrying ${cargo.map(counted).join(" and ")}`,
    stack.damaged && "damaged",
    stack.damage && `${stack.damage} damage`,
    stack.submerged && "submerged",
    stack.spent && "moved",
    selected && `${selected} selected`,
  ];
  return [counted(stack), ...notes.filter(Boolean)].join(", ");
}

/** @param {Cargo} units */
function counted({ kind, power, count }) {
  const [one, many = `${one}s`] = NAMES[kind] ?? [kind, kind];
  return `${count} ${power} ${count === 1 ? one : many}`;
}

/** @param {string | null | undefined} power @param {Layout} layout @returns {Colours} */
export function coloursOf(power, layout) {
  return power ? (layout.palette[power] ?? layout.other) : layout.unowned;
}

/** A link to the power's mark, or to the plain one. @param {string} power @param {Layout} layout */
export function markOf(power, layout) {
  return `#mark-${power in layout.palette ? power : "other"}`;
}

/** @param {string} kind @param {Layout} layout */
function figureOf(kind, layout) {
  return `#unit-${layout.kinds.includes(kind) ? kind : "other"}`;
}
