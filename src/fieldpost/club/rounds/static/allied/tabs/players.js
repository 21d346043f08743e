/** The Players tab: Bene's table of the players, and how the race stands. */

import { h } from "../../board/dom.js";
import { hint, section } from "../../board/parts/controls.js";
import { counted } from "../../board/words.js";
import { standingOf } from "../top-bar.js";

/** @import { Content } from "../../board/dom.js" */
/** @import { Page } from "../page.js" */
/** @import { Sheet, Standing } from "../types.js" */

/** @param {Page} page @returns {Sheet} */
export function playersSheet(page) {
  const { settings, fields, players } = page.view;
  /** @param {Standing} row */
  const capital = ({ capital, player }) =>
    capital && fields[capital].owner !== player
      ? h("s", { title: "Lost" }, capital)
      : (capital ?? "–");
  const means = table(page, "Means", {
    Units: (row) => row.units,
    Nutrition: (row) => (row.marked ? h("b.short", {}, `${row.nutrition}!`) : row.nutrition),
    Industry: (row) => row.industry,
    Production: (row) => row.production,
    Capital: capital,
    Actions: (row) => row.actions,
  });
  const race = table(page, "The race", {
    Provinces: (row) => row.provinces,
    Points: (row) => row.points,
    Hand: (row) => row.cards,
    Facing: (row) => row.facing,
  });
  const hungry = players.some(({ marked }) => marked) ? " A ! means out of supply." : "";
  return {
    key: "players",
    size: "tall",
    body: [
      means,
      hint(`Industry is in stock. Nutrition and production come each round.${hungry}`),
      race,
      hint(
        `${counted(settings.winning_provinces, "province")} win at once. Otherwise points decide, ` +
          `after round ${settings.last_round} or, from round ${settings.earliest_end} on, ` +
          `with Reckoning ${settings.reckonings_to_end} or a later one.`,
      ),
      section(
        "Seats",
        h(
          "ul",
          {},
          page.state.holders.map((holder) => seatRow(page, holder)),
        ),
      ),
    ],
  };
}

/** @param {Page} page @param {string} label @param {Record<string, (row: Standing) => Content>} columns */
function table({ view, state, seats }, label, columns) {
  const heads = ["Player", ...Object.keys(columns)].map((name) =>
    h("th", { scope: "col" }, h("span", {}, name)),
  );
  const rows = view.players.map((row) =>
    h(
      "tr",
      { "data-own": row.player === state.seat, "data-out": row.eliminated },
      h(
        "th",
        { scope: "row", title: seats.name(row.player) },
        h("span", {}, seats.mark(row.player), h("bdi", {}, seats.member(row.player) ?? row.player)),
      ),
      Object.values(columns).map((cell) => h("td", {}, cell(row))),
    ),
  );
  return h(
    "table.figures",
    { "data-key": label, "aria-label": label },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, rows),
  );
}

/** @param {Page} page @param {Page["state"]["holders"][number]} holder */
function seatRow({ state, seats, panel }, holder) {
  const { seat, member, missed } = holder;
  const notes = [standingOf(holder, state), missed > 0 && `missed ${counted(missed, "round")}`];
  const write = {
    "aria-label": `Write to ${member}`,
    onclick: () => panel.talk.openWith(member ?? ""),
  };
  return h(
    "li.row",
    {},
    seats.mark(seat),
    h(
      "span.row-name",
      {},
      h("b", {}, seats.name(seat)),
      h("small", {}, notes.filter(Boolean).join(", ")),
    ),
    state.seat && member && seat !== state.seat && h("button.link", write, "Write"),
  );
}
