/** The units of the open field, and where they can go or fire. */

import { h } from "../../board/dom.js";
import { row, select, stepper, toggle } from "../../board/parts/controls.js";
import { endOf } from "../marching.js";
import { figure } from "../seats.js";

/** @import { Marching } from "../marching.js" */
/** @import { Page } from "../page.js" */
/** @import { Offer } from "../types.js" */

/** @type {Record<string, string>} */
const NAMES = { army: "Armies", fleet: "Fleets", "manned fleet": "Manned fleets" };
const VERBS = { attack: "Attack", move: "Move to", board: "Board in", land: "Land in", place: "" };

/** @param {Page} page @param {Marching} marching */
export function unitsSection(page, marching) {
  const { things, ways, offers } = marching;
  if (!things.length) return null;
  const ends = [...new Map(offers.map((offer) => [endOf(offer), offer])).values()];
  const buttons = ways.length
    ? ways.map((way) => place(page, marching, way, () => marching.take(way), wayOf(way)))
    : ends.map((offer) => place(page, marching, offer, () => marching.goTo(endOf(offer))));
  const canAct = marching.left(marching.thing) > 0;
  return h(
    "section.units",
    {},
    h(
      "ul",
      {},
      things.map((thing) => unitRow(page, marching, thing)),
    ),
    canAct &&
      h(
        "div.places",
        { role: "group", "aria-label": ways.length ? "Which way?" : "Targets" },
        buttons,
      ),
    canAct && manner(page, marching),
  );
}

/** @param {Page} page @param {Marching} marching @param {string} thing */
function unitRow(page, marching, thing) {
  const left = marching.left(thing);
  const name =
    thing === "army" && page.chart.isSea(marching.field) ? "Armies aboard" : NAMES[thing];
  const value = thing === marching.thing ? marching.count : 0;
  const counter = stepper(name, { value, most: left }, (count) => {
    marching.pick(thing, count);
    page.draw();
  });
  return row(
    figure(thing),
    name,
    left ? `${left} without orders` : "All have orders",
    left > 0 && counter,
  );
}

/** @param {Page} page @param {Marching} marching @param {Offer} offer @param {() => void} onclick */
function place(page, marching, offer, onclick, way = "") {
  const tone = marching.toneOf(offer);
  const verb = offer.kind === "bombard" ? "Bombard" : marching.helped ? "Help in" : VERBS[tone];
  const attributes = {
    "data-key": offer.line,
    "data-tone": tone,
    title: page.chart.nameOf(endOf(offer)),
  };
  return h(
    "button.place",
    { ...attributes, onclick, ...page.pointsAt(offer.route) },
    `${verb} ${endOf(offer)}${way}`,
  );
}

/** @param {Offer} offer */
function wayOf({ route, needs }) {
  return (route.length > 2 ? ` via ${route[1]}` : "") + (needs && `, playing ${needs}`);
}

/** @param {Page} page @param {Marching} marching */
function manner(page, marching) {
  const fires = marching.mode === "bombard";
  /** @param {Partial<Marching>} change */
  const set = (change) => {
    Object.assign(marching, { ways: [], ...change });
    page.draw();
  };
  const canHelp = marching.offers.some((offer) => marching.toneOf(offer) !== "board");
  const helped = Object.entries(page.seats.rivals).map(([seat, name]) => [seat, `To help ${name}`]);
  const options = { "": "For myself", ...Object.fromEntries(helped) };
  return h(
    "div.manner",
    {},
    marching.offersFor("bombard").length > 0 &&
      toggle("Bombard", fires, () => set({ mode: fires ? "move" : "bombard" })),
    !fires && canHelp && select("For whom", options, marching.helped, (helped) => set({ helped })),
  );
}
