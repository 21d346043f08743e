/** The top bar: round, phase, each power's money, and the race for the victory cities. */

import { byId, h, patch } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Power, View } from "./types.js" */

const PHASES = {
  research: "Research",
  purchases: "Purchases",
  "combat movement": "Combat moves",
  combat: "Combat",
  "non-combat moves": "Non-combat",
  placing: "Placing",
};

/** @param {Board} board */
export function drawStandings(board) {
  const { view } = board;
  const onclick = () => board.panel.open("game");
  patch(
    byId("standings"),
    turn(board),
    stepper(view),
    h(
      "button.treasury",
      { onclick, title: "Cash and income. Click for details." },
      view.powers.map((power) => money(board, power)),
    ),
    view.cities.length > 0 && h("button.race", { onclick, title: raceText(view) }, race(view)),
  );
}

/** @param {View} view */
export function sidesOf(view) {
  return [...new Set(view.powers.map(({ side }) => side))];
}

/** @param {View} view @param {string} side */
export function citiesOf(view, side) {
  return view.cities.filter((city) => city.side === side);
}

/** @param {Board} board */
function turn({ view, pictures }) {
  if (view.phase === "bid") return h("p.turn", {}, h("strong", {}, "Bids"));
  return h(
    "p.turn",
    {},
    h("span", {}, `Round ${view.round}`),
    !view.winner && h("strong", {}, pictures.mark(view.power), view.power),
  );
}

/** @param {View} view */
function stepper({ phase, winner, technologies }) {
  if (winner || phase === "bid") return h("div.phases");
  const steps = Object.entries(PHASES).filter(
    ([name]) => name !== "research" || technologies.length,
  );
  if (!(phase in PHASES)) steps.unshift([phase, capitalised(phase)]);
  const now = steps.findIndex(([name]) => name === phase);
  return h(
    "ol.phases",
    { "aria-label": "Phases" },
    steps.map(([, label], index) =>
      h(
        "li",
        { "aria-current": index === now ? "step" : null, "data-done": index < now, title: label },
        h("span", {}, label),
      ),
    ),
  );
}

/** @param {Board} board @param {Power} power */
function money({ view, pictures }, { name, cash, income, holds_capital }) {
  return h(
    "span.money",
    { "data-power": name, "data-moving": view.waiting_for.includes(name) },
    pictures.mark(name),
    h("span.unseen", {}, `${name}: cash`),
    h("b", {}, cash),
    h("span.unseen", {}, "income"),
    h(holds_capital ? "small" : "s", {}, `+${income}`),
  );
}

/** @param {View} view */
function raceText(view) {
  return `Victory cities: ${view.cities_to_win} win. Click for details.`;
}

/** @param {View} view */
function race(view) {
  const [first, second] = sidesOf(view);
  /** @param {string} side */
  const score = (side) => h("b", {}, citiesOf(view, side).length);
  const pips = [first, second].flatMap((side, index) =>
    citiesOf(view, side).map(() => h("i", { "data-side": index })),
  );
  return [
    h("span.unseen", {}, "Victory cities:"),
    h("span.score", { "data-side": 0 }, h("small", {}, first), " ", score(first)),
    h("span.pips", {}, h("span", {}, pips), h("small", {}, `${view.cities_to_win} to win`)),
    h("span.score", { "data-side": 1 }, score(second), " ", h("small", {}, second)),
  ];
}
