/** A report drawn out: both armies, and every die round by round. */

import { h } from "../dom.js";
import { counted, sum } from "../words.js";
import { die } from "./dice.js";
import { luckView } from "./gauge.js";

/** @import { Board } from "../board.js" */
/** @import { Content } from "../dom.js" */
/** @import { Happening, Report } from "../reports.js" */
/** @import { Battle, Forces, GameEvent, Shots, View } from "../types.js" */

/** @typedef {Extract<GameEvent, {event: "Fired"}>} Fired */

const TITLES = {
  battle: "Battle in",
  raid: "Raid on",
  rocket: "Rocket at",
  gunfire: "Gunfire over",
};
/** @type {Record<string, string>} */
const VOLLEYS = {
  gun: "Anti-aircraft fire",
  bombardment: "Bombardment",
  submarines: "Submarines",
  surprise: "First strike",
};
/** @type {Record<string, string>} */
const LOSSES = { gun: "Shot down", cargo: "Sunk as cargo" };
const HANDS = ["attacker", "defender"];

/** @param {Report} report */
export function titleOf({ kind, space }) {
  return `${TITLES[kind]} ${space}`;
}

/** How it ended, in a sentence. @param {Report} report */
export function outcomeOf({ happenings, kind, over, cutShort }) {
  /** @param {string[]} names */
  const told = (...names) =>
    happenings.filter(({ event }) => names.includes(event.event)).map((one) => one.sentence);
  if (!over) return "It is being fought.";
  if (cutShort) return "A correction cut it short.";
  if (kind !== "battle") return told("Lost", "Bombed").join(" ") || "No aircraft was hit.";
  const decided = told("Captured", "Plundered");
  if (decided.length) return decided.join(" ");
  const [attackers, defenders] = survivors(happenings).map((side) => Object.keys(side).length);
  if (attackers && !defenders)
    return `Won by ${Object.keys(survivors(happenings)[0]).join(" and ")}.`;
  const left = told("Retreated", "Submerged").join(" ");
  return left || (defenders ? "The defender holds." : "Both sides are destroyed.");
}

/** @param {Board} board @param {Report} report @param {Battle | null} [battle] If under way. */
export function reportView(board, report, battle = null) {
  const rounds = roundsOf(report).reverse();
  return h(
    "article.report",
    { "data-key": report.key, "aria-label": titleOf(report) },
    report.over &&
      h("header.outcome", {}, h("h3", {}, titleOf(report)), h("p", {}, outcomeOf(report))),
    (battle || report.kind === "battle") && armies(board, report, battle),
    luckView(board, report),
    rounds.map(([number, happenings]) => round(board, report, number, happenings)),
  );
}

/** @param {Happening[]} happenings @returns {Forces[]} */
function survivors(happenings) {
  for (const { event } of happenings) {
    if (event.event === "BattleEnded") return [event.attackers, event.defenders];
  }
  return [{}, {}];
}

/** @param {Board} board @param {Report} report @param {string} power */
function handOf({ view }, report, power) {
  // Two powers of one side may be at war.
  if (power in report.defenders) return "defender";
  if (power in report.attackers) return "attacker";
  /** @param {string} name */
  const side = (name) => view.powers.find((one) => one.name === name)?.side;
  return side(power) === side(moverOf(view, report)) ? "attacker" : "defender";
}

/** Whose turn it was. @param {View} view @param {Report} report */
function moverOf(view, { chapter }) {
  return view.powers.find(({ name }) => chapter.startsWith(`${name} `))?.name ?? view.power;
}

/** @param {Board} board @param {Report} report @param {Battle | null} battle */
function armies(board, report, battle) {
  const { pictures } = board;
  const standing = battle ? [battle.attackers, battle.defenders] : survivors(report.happenings);
  const columns = HANDS.map((hand, index) => {
    const powers = Object.keys(index ? report.defenders : report.attackers);
    /** @param {Forces} forces */
    const own = (forces) =>
      Object.fromEntries(
        Object.entries(forces).filter(([power]) => handOf(board, report, power) === hand),
      );
    const hit = pictures.forces(own(battle?.casualties ?? {}));
    const left = pictures.forces(standing[index], battle ? damagedIn(board, report.space) : {});
    const lost = report.happenings.flatMap(({ event }) =>
      event.event === "Lost" ? Object.values(own(event.forces)).flatMap(Object.entries) : [],
    );
    const worth = sum(lost.map(([kind, count]) => count * (pictures.typeOf(kind)?.cost ?? 0)));
    const toll = `Lost ${counted(sum(lost.map(([, count]) => count)), "unit")} · ${worth} IPCs`;
    return h(
      "section.army",
      { "data-hand": hand, "aria-label": index ? "Defenders" : "Attackers" },
      h(
        "h3",
        {},
        powers.map((power) => pictures.mark(power)),
        powers.join(", "),
        h("small", {}, index ? "defending" : "attacking"),
      ),
      left.length > 0 && h("div.pieces", {}, left),
      left.length + hit.length === 0 && h("small", {}, "None left in the battle"),
      hit.length > 0 && h("div.pieces.fallen", {}, h("small", {}, "Hit"), hit),
      h("small.toll", {}, lost.length ? toll : "No losses"),
    );
  });
  return h("div.sides.armies", {}, columns);
}

/** @param {Board} board @param {string} space */
function damagedIn({ view }, space) {
  /** @type {Forces} */
  const forces = {};
  for (const { power, kind, ids, damaged } of view.spaces[space].stacks ?? []) {
    if (damaged) (forces[power] ??= {})[kind] = ids.length;
  }
  return forces;
}

/** @param {Report} report */
function roundsOf({ happenings, kind }) {
  /** @type {Map<number, Happening[]>} */
  const rounds = new Map();
  let number = 0;
  for (const happening of happenings) {
    const { event } = happening;
    if (["BattleBegan", "BattleEnded", "Captured", "Plundered"].includes(event.event)) continue;
    if (event.event === "Fired" && kind === "battle") number = event.round;
    rounds.set(number, [...(rounds.get(number) ?? []), happening]);
  }
  return [...rounds];
}

/** @param {Board} board @param {Report} report @param {number} number @param {Happening[]} happenings */
function round(board, report, number, happenings) {
  const { pictures } = board;
  /** @type {Record<string, HTMLElement[]>} */
  const fire = { attacker: [], defender: [] };
  /** @type {Record<string, HTMLElement[]>} */
  const losses = { attacker: [], defender: [] };
  const notes = [];
  for (const { event, sentence } of happenings) {
    if (event.event === "Fired") {
      fire[event.hand].push(volley(board, report, event));
    } else if (event.event === "Bombed") {
      const dice = event.faces.map((face) => die(face));
      const harm = event.damage ? `${event.damage} damage` : counted(event.cash, "IPC");
      fire.attacker.push(
        volleyOf(event.by === "rocket" ? "Rocket" : "Bombs", harm, h("div.dice", {}, dice)),
      );
    } else if (event.event === "Lost" || event.event === "Damaged") {
      const label = LOSSES[event.cause ?? ""] ?? event.event;
      losses[handOf(board, report, Object.keys(event.forces)[0])].push(
        h("div.pieces.fallen", {}, h("small", {}, label), pictures.forces(event.forces)),
      );
    } else {
      notes.push(h("p.aside", {}, sentence));
    }
  }
  const columns = HANDS.map((hand) => h("div", { "data-hand": hand }, fire[hand], losses[hand]));
  return h(
    "section.round",
    { "data-key": number },
    number > 0 && h("h3", {}, `Round ${number}`),
    h("div.sides", {}, columns),
    notes,
  );
}

/** @param {string} name @param {string} result @param {Content} dice */
function volleyOf(name, result, dice) {
  return h("div.volley", {}, h("p", {}, h("small", {}, name), h("b", {}, result)), dice);
}

/** @param {Board} board @param {Report} report @param {Fired} fired */
function volley(board, report, { hand, volley: name, shots, hits }) {
  const { view, pictures } = board;
  // A gun's dice are grouped by what they are aimed at.
  const movers = hand === "attacker" || name === "gun";
  const forces = movers ? report.attackers : report.defenders;
  const lines = shots.map((group) => {
    const { kind, count } = group;
    const owner = movers ? moverOf(view, report) : (view.spaces[report.space].owner ?? "");
    const power = Object.keys(forces).find((one) => kind in forces[one]) ?? owner;
    const pooled = !kind || (name === "gun" && pictures.typeOf(kind)?.domain !== "air");
    return h("div.shots", {}, !pooled && pictures.counter({ power, kind, count }), dice(group));
  });
  const usual = report.kind === "battle" ? ["Attack", "Defence"] : ["Escorts", "Interceptors"];
  const label = VOLLEYS[name] ?? usual[HANDS.indexOf(hand)];
  return volleyOf(label, counted(hits, "hit"), lines);
}

/** Under low luck, some hits need no die. @param {Shots} shots */
function dice({ value, faces, hits }) {
  const certain = hits - faces.filter((face) => face <= value).length;
  return [
    certain > 0 && h("span.certain", {}, `${certain} certain`),
    faces.length > 0 && h("small.needs", { title: `Hits at ${value} or less` }, `≤${value}`),
    h(
      "div.dice",
      {},
      faces.map((face) => die(face, face <= value)),
    ),
  ];
}
