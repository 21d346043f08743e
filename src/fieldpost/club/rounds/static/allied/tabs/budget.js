/** What the orders use of each budget, and the button that says "ready". */

import { h } from "../../board/dom.js";
import { confirm, hint, primary } from "../../board/parts/controls.js";
import { faultOf, withCode } from "./order-list.js";

/** @import { Page } from "../page.js" */
/** @import { Budget, Preview } from "../types.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  Actions: "Actions that your orders use, of those that you have",
  Industry: "Industry that your orders spend, of your stock and this round's income",
  Nutrition: "Nutrition that your units eat, of what you will have",
};

/** @param {Page} page */
export function budgetFoot(page) {
  const { state, draft } = page;
  if (!state.draft) return null;
  const { preview } = state.draft;
  const hunger = hungerOf(preview, state.round);
  const revise = () => draft.declare(false, state.round);
  return [
    draft.isReopened &&
      !draft.isReady &&
      h("p.notice", {}, "You made a change, so you are not ready now."),
    hunger && h("p.notice.warning", {}, hunger),
    h("div.budgets", {}, preview.budgets.map(meter)),
    draft.isReady
      ? h("button.button.revise", { onclick: revise }, "Revise")
      : primary("Ready", () => declareReady(page)),
  ];
}

/** @param {Budget} budget */
function meter({ name, used, available }) {
  const share = Math.min(1, used / Math.max(available, 1));
  return h(
    "p.budget",
    {
      "data-key": name,
      "data-short": used > available,
      title: MEANINGS[name],
      style: `--share: ${share}`,
    },
    h("small", {}, name),
    h("span", {}, h("b", {}, used), ` of ${available}`),
  );
}

/** @param {Preview} preview @param {number} round */
function hungerOf({ budgets, marked }, round) {
  const food = budgets.find(({ name }) => name === "Nutrition");
  const short = food ? food.used - food.available : 0;
  if (short <= 0 || !round) return "";
  return `You are ${short} N short: ${marked ? "units will starve" : "you will be out of supply"}.`;
}

/** The last to be ready cannot take it back, so doubts come first. @param {Page} page */
async function declareReady(page) {
  const { draft } = page;
  const { round } = page.state;
  await draft.save();
  const preview = page.state.draft?.preview;
  if (!preview || page.state.round !== round) return;
  const marks = draft.verdicts.flatMap(({ mark, done }) => (mark && done ? mark : []));
  const isSettingUp = round === 0 && draft.verdicts.length > 0;
  const trained = marks.filter(({ thing }) => thing === "farmer" || thing === "worker");
  const idle = Object.entries(page.view.sites).filter(([code, { work_spaces }]) => {
    const filled = trained.reduce((sum, mark) => sum + (mark.field === code ? mark.count : 0), 0);
    return page.view.fields[code].owner === page.state.seat && filled < work_spaces;
  });
  const doubts = [
    ...draft.faults.map((fault) => `${draft.lines[fault.line - 1]}: ${faultOf(fault)}`),
    hungerOf(preview, round),
    isSettingUp &&
      idle.length > 0 &&
      `There is room for more civilians in ${idle.map(([code]) => code).join(", ")}.`,
    isSettingUp &&
      !marks.some(({ kind }) => kind === "capital") &&
      "You have chosen no capital, so your richest province becomes it.",
  ].filter(Boolean);
  const act = () => draft.declare(true, round);
  if (!doubts.length) return act();
  const body = () => [
    ...doubts.map((doubt) => h("p.notice.warning", {}, h("span", {}, withCode(doubt || "")))),
    hint("The round is evaluated as soon as everyone is ready."),
  ];
  confirm({ title: "Ready with these orders?", yes: "Ready anyway", body }, act);
}
