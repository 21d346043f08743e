/** The Game tab: the deadline, votes, open seats, the result, and the game's other pages. */

import { h } from "../../board/dom.js";
import { button, confirm, hint, row, section } from "../../board/parts/controls.js";
import { counted } from "../../board/words.js";
import { deadlineOf } from "../top-bar.js";

/** @import { Page } from "../page.js" */
/** @import { Ballot, Sheet } from "../types.js" */

/** @param {Page} page @returns {Sheet} */
export function gameSheet(page) {
  const { state, game, root } = page;
  const links = {
    Rules: root.dataset.rules,
    "Settings and mail address": `${game.address}about`,
    "History as a page": `${game.address}history/`,
    Record: `${game.address}record.txt`,
    "Check the shuffles": `${game.address}dice`,
  };
  const isTimed = state.deadline || state.paused || !state.holders.some(({ computer }) => computer);
  const time = isTimed ? `${counted(state.hours, "hour")} a round` : "the computer";
  const buttons = Object.entries(links).map(([label, href]) => h("a.button", { href }, label));
  return {
    key: "game",
    size: "tall",
    body: [
      state.ending ? ending(page) : section("Time", hint(timeOf(page))),
      openSeats(page),
      state.ballots.length > 0 &&
        section(
          "Votes",
          h(
            "ul",
            {},
            state.ballots.map((one) => ballot(page, one)),
          ),
          hint("Votes are open, and lapse when the round is evaluated."),
        ),
      section(
        `Game ${state.game}`,
        hint(`${state.rated ? "Rated" : "Friendly"}, with ${time}.`),
        h("div.choices", {}, buttons, state.draft && button("Resign", () => resign(page))),
      ),
    ],
  };
}

/** @param {Page} page */
export function ending({ state, view, seats, panel }) {
  if (!state.ending) return null;
  const { result, how, note } = state.ending;
  const placed = state.holders
    .filter(({ place }) => place)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const rows = placed.map(({ seat, place }) => {
    const { points = 0, provinces = 0 } = view.players.find(({ player }) => player === seat) ?? {};
    const merit = `${counted(points, "point")}, ${counted(provinces, "province")}`;
    return row([h("span.price", {}, place), seats.mark(seat)], seats.name(seat), merit);
  });
  return h(
    "section.card.result",
    { "aria-label": "Result" },
    h(
      "div.verdict",
      {},
      h("h3", {}, result),
      (how || note) && hint([how, note].filter(Boolean).join(". ")),
    ),
    h("ol", {}, rows),
    state.round > 0 && button("Read the last report", () => panel.turnTo("report")),
  );
}

/** @param {Page} page */
export function openSeats(page) {
  const buttons = page.state.may_take.map((seat) =>
    button(`Play ${seat}`, () => {
      const body = () =>
        hint("You get its provinces, units and cards as they stand. Your rating does not change.");
      confirm({ title: `Take over ${seat}?`, yes: "Take the seat", body }, () =>
        page.submit("take", { seat }),
      );
    }),
  );
  return buttons.length > 0 && section("Open seats", h("div.choices", {}, buttons));
}

/** @param {Page} page */
function timeOf({ state }) {
  if (state.paused)
    return "The game is paused: nothing is evaluated, and orders can still be changed.";
  if (!state.deadline)
    return `Round ${state.round} is evaluated when everyone is ready. The computer can wait.`;
  return (
    `Round ${state.round} is evaluated when everyone is ready, or on ${deadlineOf(state)}. ` +
    "Then saved orders are played, ready or not."
  );
}

/** @param {Page} page @param {Ballot} ballot */
function ballot(page, { motion, title, ayes, needed }) {
  const { seat, round, draft } = page.state;
  const agrees = !ayes.includes(seat ?? "");
  const vote = () => page.submit("vote", { round, motion, agrees });
  const opening = needed > 1 ? "If all the others vote for it too, the" : "The";
  const body = () => hint(`${opening} game ends at once.`);
  const ask = () => confirm({ title: "Vote for a draw?", yes: "Vote for it", body }, vote);
  const label = agrees ? "Vote for it" : "Take my vote back";
  const attributes = {
    "aria-label": `${title}: ${label}`,
    onclick: agrees && motion === "draw" ? ask : vote,
  };
  const count = `${ayes.length} of the ${needed} needed${ayes.length ? `: ${ayes.join(", ")}` : ""}`;
  return row(
    null,
    title,
    count,
    draft && h("span.choices", {}, h("button.button", attributes, label)),
  );
}

/** @param {Page} page */
function resign(page) {
  const isAlone = page.state.holders.filter((one) => one.member && !one.computer).length < 2;
  const sequel = isAlone ? "The game ends." : "Another member can take it over.";
  const body = () => hint(`You give up your seat for good and come last. ${sequel}`);
  confirm({ title: "Resign from this game?", yes: "Resign", body }, () =>
    page.submit("resign", {}),
  );
}
