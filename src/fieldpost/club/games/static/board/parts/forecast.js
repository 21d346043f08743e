/** The odds of an attack, drawn out. */

import { h } from "../dom.js";
import { section } from "./controls.js";
import { pieces } from "./space.js";

/** @import { Board } from "../board.js" */
/** @import { Forecast } from "../types.js" */

/** @type {Record<string, string>} */
export const KINDS = { land: "Land battle", sea: "Sea battle", raid: "Bombing raid" };
/** @type {Record<string, string>} */
const OUTCOMES = {
  takes: "Won",
  clears: "Cleared, not taken",
  both: "Both destroyed",
  undecided: "Undecided",
  holds: "Lost",
};
/** @type {Record<string, string>} */
const CAVEATS = {
  "sea battle first": "If the sea battle is won first, and every transport survives it.",
  "guns on the way": "If the guns on the way hit nothing.",
  "shared bombardment": "If the ships bombard here, and not at their other landing.",
  interceptors: "If every fighter there intercepts.",
  "standing orders": "If the enemy has no secret standing order that changes this battle.",
};
const SWING = "What the defender can expect to lose, less what the attacker can";
/** The solver is good to this. */
const CERTAIN = 1e-9;

/** Rounding never makes a certainty, and nor does a sample. @param {number} chance */
function percent(chance, sampled = false) {
  if (sampled) return `≈${Math.round(100 * chance)}%`;
  if (chance >= 0.995 && chance < 1 - CERTAIN) return ">99%";
  return chance < 0.005 && chance > CERTAIN ? "<1%" : `${Math.round(100 * chance)}%`;
}

/** @param {number} ipcs */
function signed(ipcs) {
  const size = Math.abs(ipcs).toFixed(1);
  return Number(size) ? `${ipcs < 0 ? "−" : "+"}${size}` : "0";
}

/** The figure that matters most, and what it is. @param {Forecast} forecast */
function gist({ kind, takes, margin, harm, harm_in, plunder }) {
  const cash = plunder ? ` and ${plunder.toFixed(1)} IPCs` : "";
  if (kind === "raid") return [harm.toFixed(1), `${harm_in}${cash} expected`];
  return [percent(takes, margin > 0), kind === "sea" ? "to clear it" : "to take it"];
}

/** @param {Forecast} forecast */
export function headline(forecast) {
  return gist(forecast).join(" ");
}

/** For the map. A star says that there is an "if". @param {Forecast} forecast */
export function badgeOf(forecast) {
  const star = forecast.caveats.length ? "*" : "";
  const figure = `${forecast.kind === "raid" ? "−" : ""}${gist(forecast)[0]}${star}`;
  const ifs = forecast.caveats.map((caveat) => CAVEATS[caveat]);
  return { figure, meaning: [`${headline(forecast)}.`, ...ifs].join(" ") };
}

/** @param {Board} board @param {string} kind @param {string} space @param {string} [lead] */
export function forecastView({ odds }, kind, space, lead = "") {
  const forecast = odds.of(kind, space);
  if (!(kind in KINDS) || (!forecast && odds.areFresh)) return null;
  const marks = { "data-kind": kind, "aria-busy": !odds.areFresh };
  if (!forecast || forecast.refusal) {
    const why = forecast?.refusal || odds.delay || "Working out the odds…";
    return h("div.forecast", marks, h("small", {}, why));
  }
  const { swing, margin, takes_keeping: keeping, caveats, link } = forecast;
  const [figure, words] = gist(forecast);
  const sampled = margin > 0 && `, sampled${kind === "raid" ? "" : ` ± ${Math.ceil(100 * margin)}`}`;
  const about = `Open ${space} in the calculator`;
  return h(
    "div.forecast",
    marks,
    h(
      "p.chance",
      {},
      h("span", {}, lead, h("b", {}, figure), ` ${words}`, sampled),
      h("small", { title: SWING }, `Swing ${signed(swing)} IPCs`),
    ),
    h(
      "div.bar-line",
      {},
      bar(forecast),
      h("a", { href: link, target: "_blank", "aria-label": about }, "Calculator"),
    ),
    h(
      "p.legend",
      {},
      shares(forecast).map(([name, chance]) =>
        h("small", { "data-outcome": name }, `${OUTCOMES[name]} ${percent(chance, margin > 0)}`),
      ),
    ),
    keeping !== null &&
      h("small", {}, h("b", {}, percent(keeping, margin > 0)), " if one land unit is kept."),
    caveats.map((caveat) => h("small.caveat", {}, `* ${CAVEATS[caveat]}`)),
  );
}

/** Each attack in turn, for whoever is not choosing among them. @param {Board} board */
export function plannedAttacks(board, withUnits = false) {
  const { fights, over } = board.view;
  const cards = Object.entries(over ? {} : fights).flatMap(([space, kinds]) =>
    kinds.filter((kind) => kind in KINDS).map((kind) => card(board, kind, space, withUnits)),
  );
  return cards.length > 0 && section("Attacks", cards);
}

/** Between the rounds of a battle. @param {Board} board */
export function fightingOn(board) {
  const { battle, fights, seats, power } = board.view;
  if (!battle || !seats.includes(power)) return null;
  return forecastView(board, fights[battle.space][0], battle.space, "If you fight on: ");
}

/** @param {Board} board */
export function previewLine({ view, odds: { preview } }) {
  if (view.phase !== "combat movement") return null;
  return h("p.preview", {}, preview && `Then ${headline(preview)}`);
}

/** @param {Board} board @param {string} kind @param {string} space @param {boolean} withUnits */
function card(board, kind, space, withUnits) {
  return h(
    "section.card.attack",
    { "data-key": `${kind} ${space}`, "aria-label": `Odds: ${KINDS[kind]}, ${space}` },
    h(
      "button.fight-name",
      { onclick: () => board.map.reveal([space]), ...board.pointsAt(space) },
      h("b", {}, space),
      h("small", {}, KINDS[kind]),
    ),
    withUnits && pieces(board, board.view.spaces[space].stacks ?? []),
    forecastView(board, kind, space),
  );
}

/** Those that are worth a mention. @param {Forecast} forecast */
function shares({ outcomes }) {
  return Object.entries(outcomes).filter(([, chance]) => chance >= 0.005);
}

/** @param {Forecast} forecast */
function bar(forecast) {
  const parts = shares(forecast).map(([name, chance]) =>
    h("i", { "data-outcome": name, "data-key": name, style: `flex-grow: ${100 * chance}` }),
  );
  return h("div.outcomes", { "aria-hidden": true }, parts);
}
