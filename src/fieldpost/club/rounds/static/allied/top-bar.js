/** The round, its time, the escalation level, and who is ready. */

import { byId, h, patch } from "../board/dom.js";

/** @import { Page } from "./page.js" */
/** @import { Holder, State, View } from "./types.js" */

const HOUR_MS = 3_600_000;

/** @param {Page} page */
export function drawTopBar(page) {
  const { state, view, panel } = page;
  const isLate =
    !!state.deadline && Date.parse(state.deadline) - Date.now() < (state.hours * HOUR_MS) / 4;
  patch(
    byId("standings"),
    h(
      "button.turn",
      { onclick: () => panel.turnTo("game"), title: state.deadline && deadlineOf(state) },
      h("strong", {}, state.ending ? "Game over" : `Round ${state.round}`),
      !state.ending && h("span", { "data-late": isLate || state.paused }, timeLeft(state)),
    ),
    h(
      "ul.table-round",
      { "aria-label": "Players" },
      state.holders.map((one) => chip(page, one)),
    ),
    h(
      "button.race",
      { onclick: () => panel.turnTo("cards") },
      hasEvent(view) && h("span.event", { title: view.event?.text }, `Event: ${view.event?.name}`),
      escalation(view),
    ),
  );
}

/** @param {View} view */
export function hasEvent({ event }) {
  return !!event && event.name !== "Blank";
}

/** In the reader's own time zone. @param {State} state */
export function deadlineOf({ deadline }) {
  return new Date(deadline ?? 0).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
}

/** @param {Holder} holder @param {State} state */
export function standingOf({ member, playing, ready, place, computer }, { ending, paused }) {
  if (ending) return place ? `place ${place}` : "";
  if (!playing) return "eliminated";
  if (computer && !ready && !paused) return "thinking";
  return member ? (ready ? "ready" : "not ready") : "open seat";
}

/** @param {State} state */
function timeLeft({ deadline, paused }) {
  if (paused) return "Paused";
  if (!deadline) return "No clock";
  const minutes = Math.ceil((Date.parse(deadline) - Date.now()) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes <= 0) return "Time is up";
  if (hours >= 72) return `${Math.floor(hours / 24)} days left`;
  if (hours >= 6) return `${hours} hours left`;
  return hours ? `${hours} h ${minutes % 60} min left` : `${minutes} min left`;
}

/** @param {Page} page @param {Holder} holder */
function chip({ state, seats, panel }, holder) {
  const standing = standingOf(holder, state);
  const label = [seats.name(holder.seat), standing].filter(Boolean).join(": ");
  return h(
    "li",
    { "data-key": holder.seat, "data-standing": standing, "data-own": holder.seat === state.seat },
    h(
      "button",
      { onclick: () => panel.turnTo("players"), title: label },
      seats.mark(holder.seat),
      h("b.unseen", {}, label),
      h("span", { "aria-hidden": true }, holder.computer ? "Computer" : (holder.member ?? "—")),
      standing === "ready" && h("i", { "aria-hidden": true }, "✓"),
      standing === "thinking" && h("i", { "aria-hidden": true }, "…"),
    ),
  );
}

/** @param {View} view */
function escalation({ level, settings: { reckoning_level: top } }) {
  const pips = Array.from({ length: top }, (_, n) => h("i", { "data-reached": n < level }));
  return h(
    "span.pips",
    { "data-alarm": level >= top - 1 },
    h("span", {}, pips),
    h("small", {}, `Escalation ${level}`),
  );
}
