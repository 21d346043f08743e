/** The top bar: round, phase, each power's money, and the race for victory. */

import { byId, h, patch } from "./dom.js";
import { certainIncome } from "./house/ledger.js";
import { HAS_HOUSE_RULES } from "./house/rules.js";
import { capitalised, sum } from "./words.js";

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
      view.powers.filter(({ plays }) => plays).map((power) => money(board, power)),
    ),
    h("button.race", { onclick, title: view.standings.join(" ") }, race(view)),
  );
}

/** In one order for every edition, so that a side keeps its colour. @param {View} view */
export function sidesOf(view) {
  return [...new Set(view.powers.filter(({ plays }) => plays).map(({ side }) => side))].sort();
}

/**
 * A side's victory cities or, in an edition that is not won by them, the capitals that it holds.
 * @param {View} view @param {string} side
 */
export function prizesOf(view, side) {
  if (view.cities_to_win) return view.cities.filter((city) => city.side === side);
  return view.powers.flatMap((power) =>
    power.capital && (power.side === side) === power.holds_capital
      ? [{ name: power.capital, space: power.capital }]
      : [],
  );
}

/** @param {Board} board */
function turn({ view, pictures }) {
  if (view.phase === "bid") return h("p.turn", {}, h("strong", {}, "Bids"));
  return h(
    "p.turn",
    {},
    h("span", {}, `Round ${view.round}`),
    !view.over && h("strong", {}, pictures.mark(view.power), view.power),
  );
}

/** @param {View} view */
function stepper({ phase, over, technologies }) {
  if (over || phase === "bid") return h("div.phases");
  const steps = Object.entries(PHASES).filter(
    ([name]) => name !== "research" || technologies.length || phase === name,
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
function money({ view, pictures }, power) {
  const { name, cash, holds_capital, has_treasury } = power;
  const income = HAS_HOUSE_RULES && holds_capital ? certainIncome(power) : power.income;
  const figures = [
    h("span.unseen", {}, `${name}: cash`),
    h("b", {}, cash),
    h("span.unseen", {}, "income"),
    h(holds_capital ? "small" : "s", {}, `+${income}`),
  ];
  return h(
    "span.money",
    { "data-power": name, "data-moving": view.waiting_for.includes(name) },
    pictures.mark(name),
    has_treasury ? figures : h("span.unseen", {}, name),
  );
}

/** Victory cities or, in an edition that is not won by them, capitals and incomes. @param {View} view */
function race(view) {
  const sides = sidesOf(view);
  const byCities = view.cities_to_win > 0;
  const [first, second] = sides.map((side) => {
    const incomes = view.powers.filter((power) => power.side === side).map(({ income }) => income);
    return h("b", {}, byCities ? prizesOf(view, side).length : `+${sum(incomes)}`);
  });
  const pips = sides.flatMap((side, index) =>
    prizesOf(view, side).map(() => h("i", { "data-side": index }, !byCities && "★")),
  );
  const fallen = view.powers.filter(({ holds_capital }) => !holds_capital).length;
  const capitals = fallen ? `${fallen} fallen` : "capitals";
  return [
    h("span.unseen", {}, byCities ? "Victory cities:" : "Incomes:"),
    h("span.score", { "data-side": 0 }, h("small", {}, sides[0]), " ", first),
    h(
      "span.pips",
      { "data-alarm": !byCities && fallen > 0 },
      h("span", { "aria-hidden": true }, pips),
      h("small", {}, byCities ? `${view.cities_to_win} to win` : capitals),
    ),
    h("span.score", { "data-side": 1 }, second, " ", h("small", {}, sides[1])),
  ];
}
