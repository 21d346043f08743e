/** A field: what stands there, its bonus in words, and all that the viewer can order in it. */

import { h } from "../../board/dom.js";
import { iconButton, section } from "../../board/parts/controls.js";
import { capitalised, counted, sum } from "../../board/words.js";
import { repeated, timesOf } from "../lines.js";
import { figure } from "../seats.js";
import { unitsSection } from "./units.js";

/** @import { Page } from "../page.js" */
/** @import { Holding, Offer } from "../types.js" */

/** @type {Record<string, string>} */
const PLURALS = {
  army: "armies",
  barracks: "barracks",
  factory: "factories",
  academy: "academies",
};

/** @type {Record<string, (offer: Offer) => string>} Orders that are given once, so a second click takes them back. */
const SWITCHES = {
  capital: () => "Make it my capital",
  "bonus fleet": ({ route }) => `Bonus fleet to ${route[1]}`,
  place: () => "Place the event's army",
  defend: ({ price }) => `Hire mercenaries (${price} I)`,
  exchange: ({ line }) => `Exchange ${/\d+ [IN]/.exec(line)}`,
};

/** @type {Record<string, (offer: Offer) => string>} */
const CHANGES = {
  retrain: ({ thing }) => `Retrain into a ${thing}`,
  demolish: ({ thing }) => `Demolish ${thing}`,
  lose: ({ thing }) => `Lose ${thing} first`,
};

/** @param {Page} page @param {string} code */
export function fieldCard(page, code) {
  const { shown, chart, seats, state } = page;
  const holding = shown.fields[code];
  const { owner, capital, bonus } = holding;
  const gives = !!state.draft && page.panel.tab === "orders";
  const offers = gives ? (shown.offers[code] ?? []) : [];
  const whose = owner ? seats.name(owner) : chart.isSea(code) ? "Open sea" : "Neutral";
  return h(
    "section.card.field",
    { "data-key": code, "aria-label": chart.nameOf(code) },
    h(
      "header.space-heading",
      {},
      owner && seats.mark(owner),
      h(
        "div",
        {},
        h("h3", {}, `${code} ${chart.nameOf(code)}`),
        h(
          "small",
          {},
          [whose, capital && `${capital}'s capital`, ...piecesOf(holding)]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      iconButton("Close the field", "close", () => page.open(null)),
    ),
    bonus && h("p.bonus", {}, h("b", {}, bonus), " ", shown.bonuses[bonus]),
    gives && page.marching && unitsSection(page, page.marching),
    creations(
      page,
      code,
      offers.filter(({ kind }) => kind === "create"),
    ),
    switches(
      page,
      offers.filter(({ kind }) => kind in SWITCHES),
    ),
    changes(
      page,
      offers.filter(({ kind }) => kind in CHANGES),
    ),
    !offers.length && survey(page, code),
  );
}

/** @param {Holding} holding */
function piecesOf({ armies, fleets, manned, farmers, workers, buildings }) {
  /** @type {Record<string, number>} */
  const counts = {
    army: armies,
    fleet: fleets - manned,
    "manned fleet": manned,
    farmer: farmers,
    worker: workers,
  };
  for (const building of buildings) counts[building] = (counts[building] ?? 0) + 1;
  return Object.entries(counts).map(
    ([thing, count]) => count && counted(count, thing, PLURALS[thing]).replace(" ", "\u00a0"),
  );
}

/** @param {Page} page @param {string} code */
function survey(page, code) {
  const { uses, borders } = page.shown.sites[code];
  const neighbours = borders.map((other) =>
    h("button.place", { title: page.chart.nameOf(other), onclick: () => page.open(other) }, other),
  );
  return [
    uses.farmer &&
      h("small", {}, `Here a farmer yields ${uses.farmer}, and a worker ${uses.worker}.`),
    section("Borders", h("div.places", {}, neighbours)),
  ];
}

/** @param {Page} page @param {string} code @param {Offer[]} offers */
function creations(page, code, offers) {
  if (!offers.length) return null;
  const site = page.view.sites[code];
  /** @param {string} name @param {Offer[]} some @param {number} [room] */
  const group = (name, some, room) => {
    const left = Math.max(0, (room ?? 0) - sum(some.map((offer) => ordered(page, offer))));
    const heading = h(
      "h3",
      {},
      name,
      room !== undefined && h("small", {}, left ? ` room for ${left}` : " full"),
    );
    const tiles = h(
      "div.tiles",
      {},
      some.map((offer) => tile(page, offer, site.uses[offer.thing])),
    );
    return some.length > 0 && h("section", { "data-key": name }, heading, tiles);
  };
  const units = offers.filter(({ thing }) => !site.uses[thing]);
  const civilians = offers.filter(({ thing }) => thing === "farmer" || thing === "worker");
  const buildings = offers.filter((offer) => !units.includes(offer) && !civilians.includes(offer));
  const razed = page.draft.verdicts.filter(
    ({ mark }) => mark?.kind === "demolish" && mark.field === code,
  );
  const plots = site.building_spaces + sum(razed.map(({ done }) => done));
  // Without its barracks or harbor, a unit can only be typed: a card may bring the building.
  const produced = group(
    "Produce",
    units.filter(({ obstacle }) => !obstacle),
  );
  return [
    page.state.round > 0 && produced,
    site.work_spaces > 0 && group("Train", civilians, site.work_spaces),
    plots > 0 && group("Build", buildings, plots),
    page.state.round === 0 && produced,
  ];
}

/** @param {Page} page @param {Offer} offer */
function ordered({ draft }, offer) {
  const written = draft.lines.map((line, index) => draft.verdictOf(index)?.order ?? line);
  return sum(written.filter((line) => repeated(line, 1) === offer.line).map(timesOf));
}

/** @param {Page} page @param {Offer} offer @param {string} [use] */
function tile(page, offer, use) {
  const { line, thing, route, price } = offer;
  const count = ordered(page, offer);
  const name = capitalised(thing) + (route.length ? ` to ${route[1]}` : "");
  return h(
    "button.tile",
    { "data-key": line, onclick: () => page.give(line) },
    figure(thing),
    h("b", {}, name),
    use && h("small", {}, use),
    price > 0 && h("span.tile-price", {}, `${price} I`),
    count > 0 && h("span.tile-count", {}, count, h("span.unseen", {}, " ordered")),
  );
}

/** One of a kind replaces another, in whichever field. @param {Page} page @param {Offer[]} offers */
function switches({ draft, view }, offers) {
  const buttons = offers.map((offer) => {
    const alike = Object.values(view.offers)
      .flat()
      .filter(({ kind }) => kind === offer.kind);
    const isOn = draft.lines.some(
      (line, index) => (draft.verdictOf(index)?.order ?? line) === offer.line,
    );
    const onclick = () =>
      draft.replace(
        (line, verdict) => alike.some((other) => other.line === (verdict?.order ?? line)),
        ...(isOn ? [] : [offer.line]),
      );
    return h("button.toggle", { "aria-pressed": isOn, onclick }, SWITCHES[offer.kind](offer));
  });
  return buttons.length > 0 && h("div.choices", {}, buttons);
}

/** @param {Page} page @param {Offer[]} offers */
function changes(page, offers) {
  const buttons = offers.map((offer) =>
    h("button.place", { onclick: () => page.give(offer.line) }, CHANGES[offer.kind](offer)),
  );
  const summary = offers.every(({ kind }) => kind === "lose")
    ? "Choose losses"
    : "Retrain, demolish, choose losses";
  return (
    buttons.length > 0 &&
    h("details.recap", {}, h("summary", {}, summary), h("div.places", {}, buttons))
  );
}
