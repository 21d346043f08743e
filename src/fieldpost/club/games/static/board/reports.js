/** Entries regrouped around their dice: one report for each battle, raid, rocket or overflight. */

/** @import { Entry, Forces, GameEvent } from "./types.js" */

/** @typedef {{event: GameEvent, sentence: string}} Happening */

/**
 * @typedef {object} Report
 * @property {string} key The same from one state to the next.
 * @property {"battle" | "raid" | "rocket" | "gunfire"} kind
 * @property {string} space
 * @property {Forces} attackers As the battle began.
 * @property {Forces} defenders
 * @property {Happening[]} happenings
 * @property {boolean} over
 */

/** @typedef {{chapter: string, section: string} & ({report: Report} | {happening: Happening})} Item */

/** The history in order: reports, and whatever happened outside them. @param {Entry[]} entries */
export function itemsOf(entries) {
  /** @type {Item[]} */
  const items = [];
  /** @type {Report | null} */
  let report = null;
  /** @type {Map<string, number>} */
  const earlier = new Map();
  for (const entry of entries) {
    const { chapter, section } = entry;
    for (const happening of happeningsOf(entry)) {
      const { event } = happening;
      if (!report || !continues(report, event)) {
        report = begunBy(event);
        if (report) {
          const place = `${chapter}/${section}/${report.space}`;
          earlier.set(place, (earlier.get(place) ?? 0) + 1);
          report.key = `${place}/${earlier.get(place)}`;
        }
        items.push(report ? { chapter, section, report } : { chapter, section, happening });
      }
      if (!report) continue;
      report.happenings.push(happening);
      if (event.event === "BattleEnded") report.over = true;
      if (event.event === "Bombed") report.kind = event.by === "rocket" ? "rocket" : "raid";
    }
    if (report?.over) report = null;
  }
  return items;
}

/** @param {Entry[]} entries */
export function reportsOf(entries) {
  return itemsOf(entries).flatMap((item) => ("report" in item ? [item.report] : []));
}

/** @param {Entry} entry @returns {Happening[]} */
export function happeningsOf({ events, report }) {
  const told = events.filter(({ event }) => event !== "TurnBegan");
  return told.map((event, index) => ({ event, sentence: report[index] ?? "" }));
}

/** Where an event ended up, for the map to show. @param {GameEvent} event */
export function placeOf(event) {
  if (event.event === "Moved") return event.route.at(-1) ?? null;
  return "space" in event ? event.space : null;
}

/** @param {Report} report @param {GameEvent} event */
function continues(report, event) {
  if (!report.over) return event.event !== "Won";
  if (event.event === "Plundered") return true;
  if (placeOf(event) !== report.space) return false;
  if (report.kind === "battle") return event.event === "Captured";
  return report.kind === "gunfire" && ["Lost", "Fired", "Bombed"].includes(event.event);
}

/** @param {GameEvent} event @returns {Report | null} */
function begunBy(event) {
  const blank = { key: "", attackers: {}, defenders: {}, happenings: [] };
  if (event.event === "BattleBegan") {
    const { space, attackers, defenders } = event;
    return { ...blank, kind: "battle", space, attackers, defenders, over: false };
  }
  if (event.event === "Bombed" || (event.event === "Fired" && !event.round)) {
    return { ...blank, kind: "gunfire", space: event.space, over: true };
  }
  return null;
}
