/** How house rules stand: their own words, each power's income, and what it has found or gained. */

import { h } from "../dom.js";
import { section } from "../parts/controls.js";
import { capitalised, counted, signed, sum } from "../words.js";
import { HAS_HOUSE_RULES, HOUSE_RULES, ruleLink } from "./rules.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Power, View } from "../types.js" */

/** @param {View} view */
function statusList({ house_status, secrets }) {
  const lines = [...house_status, ...secrets.map((text) => `Only you know: ${text}`)];
  return (
    lines.length > 0 &&
    h(
      "ul.given",
      {},
      lines.map((text) => h("li", {}, text)),
    )
  );
}

/** @param {string} summary @param {Content} content */
function folded(summary, content) {
  return h("details.recap", { "data-key": summary }, h("summary", {}, summary), content);
}

/** At the head of a turn. @param {View} view */
export function statusRecap(view) {
  const list = statusList(view);
  return list && folded("How the house rules stand", list);
}

/** @param {Board} board */
export function advancesRecap(board) {
  const lists = advances(board);
  return lists.some(Boolean) && folded("Who has which technology or advantage", lists);
}

/** @param {View} view */
export function rulesInForce(view) {
  const names = Object.keys(HOUSE_RULES);
  const groups = [...new Set(names.map((name) => HOUSE_RULES[name].group))].map((group) => {
    const links = names
      .filter((name) => HOUSE_RULES[name].group === group)
      .map((name) => ruleLink(name));
    return h(
      "p.hint",
      {},
      h("b", {}, `${group}: `),
      links.flatMap((link) => [", ", link]).slice(1),
    );
  });
  const list = folded(`${names.length} in force`, groups);
  return names.length > 0 && section("House rules", statusList(view), list);
}

/** Without what dice will settle. @param {Power} power */
export function certainIncome({ takings }) {
  return Math.max(0, sum(takings.map(({ cash }) => cash)));
}

/** @param {Power} power */
export function dueTo(power) {
  const due = counted(certainIncome(power), "IPC");
  return power.takings.some(({ estimate }) => estimate) ? `${due}, before dice` : due;
}

/** @param {Power} power */
export function takingsList({ name, takings }) {
  const lines = takings.map(({ reason, cash, estimate }) =>
    h(
      "li",
      {},
      h("span", {}, capitalised(reason)),
      h("b", {}, estimate.replaceAll("-", "−") || signed(cash)),
    ),
  );
  return h("ul.given.takings", { "aria-label": `${name}'s income` }, lines);
}

/** @param {Board} board */
export function incomes({ view, pictures }) {
  const paid = view.powers.filter(({ plays, takings }) => plays && takings.length);
  const folds = paid.map((power) =>
    h(
      "details.income",
      { "data-key": power.name },
      h(
        "summary",
        {},
        pictures.mark(power.name),
        h("span", {}, power.name),
        h("b", {}, dueTo(power)),
      ),
      takingsList(power),
    ),
  );
  const isItemised = HAS_HOUSE_RULES || paid.some(({ takings }) => takings.length > 1);
  return isItemised && section("Next income", h("div", {}, folds));
}

/** Technologies that are house rules, tree by tree, and advantages: each with who has it. @param {Board} board */
export function advances({ view, pictures }) {
  /** @param {string} name @param {number} [face] */
  const line = (name, face) => {
    const holders = view.powers.filter(({ technology, perks }) =>
      [...technology, ...perks].includes(name),
    );
    const marks = holders.map((power) =>
      h("span", { title: power.name }, pictures.mark(power.name), h("span.unseen", {}, power.name)),
    );
    return h(
      "li",
      {},
      h("span", {}, face && `${face}. `, ruleLink(name)),
      h("span.holders", {}, marks),
    );
  };
  const own = view.technologies.filter(({ name }) => name in HOUSE_RULES);
  const trees = [...new Set(own.map(({ chart }) => chart))].map((chart) => {
    const lines = own
      .filter((one) => one.chart === chart)
      .map(({ name, number }) => line(name, number));
    return section(chartName(view, chart), h("ul.given", {}, lines));
  });
  const perks = [...new Set(view.powers.flatMap((power) => power.perks))].map((name) => line(name));
  return [...trees, perks.length > 0 && section("Advantages", h("ul.given", {}, perks))];
}

/** A tree is called by the word that all its technologies begin with. @param {View} view @param {number} chart */
function chartName({ technologies }, chart) {
  const names = technologies.filter((one) => one.chart === chart).map(({ name }) => name);
  const [word] = names[0].split("-");
  const isTree = names.every((name) => name in HOUSE_RULES && name.startsWith(`${word}-`));
  return isTree ? `${capitalised(word)} technology` : `Chart ${chart}`;
}
