/** Entries regrouped around their dice: one report for each battle, raid, rocket or overflight. */

import { sum } from "./words.js";

/** @import { Battle, Entry, Forces, GameEvent } from "./types.js" */

/** @typedef {{event: GameEvent, sentence: string}} Happening */

/**
 * @typedef {object} Report
 * @property {string} key The same from one state to the next.
 * @property {"battle" | "raid" | "rocket" | "gunfire"} kind
 * @property {string} chapter
 * @property {string} space
 * @property {Forces} attackers As the battle began.
 * @property {Forces} defenders
 * @property {Happening[]} happenings
 * @property {boolean} over
 * @property {boolean} [cutShort] By a correction.
 * @property {number} latest The number of its last entry; Infinity while that can be undone.
 */

/** @typedef {{chapter: string, section: string, number?: number, undone?: boolean, lasting?: boolean} & ({report: Report} | {happening: Happening})} Item */

/**
 * The history in order: reports, and whatever happened outside them.
 * @param {Entry[]} entries
 * @returns {Item[]}
 */
export function itemsOf(entries) {
  /** @type {Item[]} */
  const items = [];
  /** @type {Report | null} */
  let report = null;
  /** @type {Map<string, number>} */
  const earlier = new Map();
  for (const [index, entry] of entries.entries()) {
    const { chapter, section, number } = entry;
    if (entry.lines?.[0]?.startsWith("Renewal ")) {
      // It is no part of a battle that it interrupts, and no correction takes it back.
      for (const happening of happeningsOf(entry)) {
        items.push({ chapter, section, number, happening, lasting: true });
      }
      continue;
    }
    if (entry.correction) {
      if (report && !report.over) Object.assign(report, { over: true, cutShort: true });
      strikeOut(items, entry.correction.back_to || Infinity);
      for (const happening of happeningsOf(entry)) {
        items.push({ chapter, section, number, happening });
      }
      report = resumedBy(entries.slice(0, index + 1));
      if (report) items.push({ chapter, section, report });
      continue;
    }
    for (const happening of happeningsOf(entry)) {
      const { event } = happening;
      if (report?.chapter !== chapter || !continues(report, event)) {
        report = begunBy(event, chapter);
        if (report) {
          const place = `${chapter}/${section}/${report.space}`;
          earlier.set(place, (earlier.get(place) ?? 0) + 1);
          report.key = `${place}/${earlier.get(place)}`;
        }
        items.push({ chapter, section, number, ...(report ? { report } : { happening }) });
      }
      if (!report) continue;
      report.happenings.push(happening);
      report.latest = entry.number ?? Infinity;
      if (event.event === "BattleEnded") report.over = true;
      if (event.event === "Bombed") report.kind = event.by === "rocket" ? "rocket" : "raid";
    }
  }
  if (report?.kind === "gunfire" && awaitsLosses(report)) report.over = false;
  return items;
}

/** @param {Item[]} items @param {number} from The first entry that no longer counts. */
function strikeOut(items, from) {
  for (const item of items.filter(({ lasting }) => !lasting)) {
    item.undone ||= ("report" in item ? item.report.latest : (item.number ?? 0)) >= from;
  }
}

/** The battle that the last entry, a correction, leaves under way. @param {Entry[]} entries */
function resumedBy(entries) {
  /** @type {Entry[]} */
  let standing = [];
  for (const { correction, ...entry } of entries) {
    const from = correction?.back_to;
    if (from) standing = standing.filter(({ number = 0 }) => number < from);
    // Among its own announcements, a re-roll tells again the rounds that it keeps.
    const kept = happeningsOf(entry).filter(
      ({ event }) => !correction || event.event !== "Announced",
    );
    const [events, report] = [kept.map((one) => one.event), kept.map((one) => one.sentence)];
    standing.push({ ...entry, events, report });
  }
  const latest = reportsOf(standing).at(-1);
  if (!latest || latest.over) return null;
  return { ...latest, key: `${latest.key}/${entries.at(-1)?.number}` };
}

/** A gun has hit, and the aircraft's owner has yet to say which. @param {Report} report */
function awaitsLosses({ happenings }) {
  const owed = happenings.map(({ event }) => {
    if (event.event === "Lost") return -sum(Object.values(event.forces).flatMap(Object.values));
    return event.event === "Fired" && event.volley === "gun" ? event.hits : 0;
  });
  return sum(owed) > 0;
}

/** @param {Entry[]} entries */
export function reportsOf(entries) {
  return itemsOf(entries).flatMap((item) => ("report" in item ? [item.report] : []));
}

/**
 * The report of the fight that is under way. It may have no dice yet, or have begun before the
 * entries that the page holds.
 * @param {Entry[]} entries
 * @param {Battle} battle
 * @returns {Report}
 */
export function reportOf(entries, battle) {
  const { chapter = "" } = entries.at(-1) ?? {};
  const latest = reportsOf(entries).at(-1);
  if (latest?.kind === "battle" && !latest.over) return latest;
  const report = blank(battle, chapter);
  if (battle.kind === "battle") return report;
  const same =
    latest?.kind === "gunfire" && latest.chapter === chapter && latest.space === battle.space;
  const kind = battle.kind === "raid" ? "raid" : "gunfire";
  return { ...report, kind, happenings: same ? latest.happenings : [] };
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

/** @param {GameEvent} event @param {string} chapter @returns {Report | null} */
function begunBy(event, chapter) {
  if (event.event === "BattleBegan") return blank(event, chapter);
  if (event.event !== "Bombed" && event.event !== "Fired") return null;
  const report = blank({ space: event.space, attackers: {}, defenders: {} }, chapter);
  return { ...report, kind: "gunfire", over: true };
}

/**
 * @param {{space: string, attackers: Forces, defenders: Forces}} battle
 * @param {string} chapter
 * @returns {Report}
 */
function blank({ space, attackers, defenders }, chapter) {
  const soFar = { happenings: [], over: false, latest: Infinity };
  return { key: space, kind: "battle", chapter, space, attackers, defenders, ...soFar };
}
