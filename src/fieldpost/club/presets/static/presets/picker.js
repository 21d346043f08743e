// The picker works without this script. It adds the filter, loads presets in place, and says what
// the ticks so far bring with them, need, or rule out.

import { rivalsOf, switchedOn } from "./company.js";

const picker = /** @type {HTMLElement} */ (document.getElementById("house-rules"));
const form = /** @type {HTMLFormElement} */ (picker.closest("form"));
const filter = /** @type {HTMLInputElement} */ (one(picker, "[data-filter]"));
const presets = all(picker, "[name=load_preset]");
const rules = all(picker, ".house-rule").map((element) => {
  const box = /** @type {HTMLInputElement} */ (one(element, "input"));
  const { needs, excludes, partOf = "" } = element.dataset;
  const text = plain(element.textContent ?? "");
  return {
    element,
    box,
    text,
    name: box.value,
    needs: words(needs),
    excludes: words(excludes),
    partOf,
  };
});
const settings = all(picker, "[data-setting]").map((element) => ({
  element,
  field: /** @type {HTMLInputElement} */ (one(element, "input, select")),
  hint: one(element, ".hint").textContent,
}));

/** @param {Element} parent @param {string} selector */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {Element} parent @param {string} selector */
function one(parent, selector) {
  return all(parent, selector)[0];
}

function words(text = "") {
  return text.split(" ").filter(Boolean);
}

/** @param {string} text */
function plain(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
}

/** The side that a sealed bid is for, if there is one. */
function auction() {
  const data = new FormData(form);
  return String(data.get("bid_for") ?? /^bid for (.+)/.exec(String(data.get("side")))?.[1] ?? "");
}

/** The titles of all that is ticked or filled in, the edition's own options too, by name. */
function chosen() {
  const titles = new Map();
  for (const input of form.querySelectorAll("input")) {
    const label = input.labels?.[0];
    const title = (label?.querySelector("b") ?? label)?.textContent;
    if (input.checked) titles.set(input.value, title);
    else if (input.type === "number" && input.value) titles.set(input.name, title);
  }
  const side = auction();
  if (side && !settings.some(({ element }) => element.dataset.bidFor === side)) {
    titles.set(`${side.toLowerCase()}-bid`, `a sealed bid for the ${side}`);
  }
  return titles;
}

function review() {
  const titles = chosen();
  const ticked = new Set(rules.filter(({ box }) => box.checked).map(({ name }) => name));
  const house = switchedOn(rules, ticked);
  const on = new Set([...house, ...titles.keys()]);
  for (const { name, element } of rules) titles.set(name, one(element, "b").textContent);
  /** @param {string[]} names */
  const told = (names) => names.map((name) => titles.get(name)).join(" and ");
  /** @type {Map<string, HTMLElement>} A quarrel is told once, by its first party. */
  const faults = new Map();
  for (const rule of rules) {
    const { name, element, partOf } = rule;
    const rivals = rivalsOf(rules, rule, on);
    const missing = rule.needs.filter((need) => !on.has(need));
    let [state, note] = ["", ""];
    if (ticked.has(name) && rivals.length) {
      [state, note] = ["fault", `Conflicts with ${told(rivals)}.`];
      const quarrel = [partOf || name, ...rivals].sort().join();
      if (!faults.has(quarrel))
        faults.set(quarrel, fault(`${told([name])} conflicts with ${told(rivals)}.`));
    } else if (ticked.has(name) && missing.length) {
      [state, note] = ["fault", `Tick ${told(missing)} too.`];
      faults.set(name, fault(`${told([name])} needs ${told(missing)}.`, missing));
    } else if (house.has(name) && !ticked.has(name)) {
      [state, note] = [
        "implied",
        partOf ? `On, with ${told([partOf])}.` : "On, with its ticked parts.",
      ];
    } else if (rivals.length) {
      [state, note] = ["barred", `Ruled out by ${told(rivals)}.`];
    }
    element.dataset.state = state;
    one(element, "[data-note]").textContent = note;
  }
  one(picker, "[data-faults]").replaceChildren(...faults.values(), ...reviewSettings(house));
  count(house, ticked);
}

/** @param {Set<string>} house */
function reviewSettings(house) {
  return settings.flatMap(({ element, field, hint }) => {
    const { users, bidFor } = element.dataset;
    const auctioned = !!bidFor && bidFor === auction();
    element.hidden = !words(users).some((name) => house.has(name));
    field.disabled = element.hidden || auctioned;
    one(element, ".hint").textContent = auctioned ? "The lower sealed bid settles it." : hint;
    if (field.disabled || field.value) return [];
    const or = bidFor ? `, or choose a sealed bid for the ${bidFor}` : "";
    return fault(`Fill in “${one(element, "label").textContent}”${or}.`);
  });
}

/** @param {string} text @param {string[]} missing Rules that a button is to tick. */
function fault(text, missing = []) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  const tick = () => {
    for (const { name, box } of rules) box.checked ||= missing.includes(name);
    review();
  };
  const button = { className: "button small", type: "button", onclick: tick };
  const remedy = Object.assign(document.createElement("button"), button);
  remedy.textContent = missing.length > 1 ? "Tick them" : "Tick it";
  notice.append(text, missing.length ? remedy : "");
  return notice;
}

/** @param {Set<string>} house @param {Set<string>} ticked */
function count(house, ticked) {
  /** @param {Element} part */
  const tally = (part) => {
    const own = rules.filter(({ element }) => part.contains(element));
    const on = own.filter(({ name }) => house.has(name)).length;
    return on ? `${on} of ${own.length} on` : `${own.length} to choose from`;
  };
  for (const group of all(picker, ".group")) one(group, "[data-count]").textContent = tally(group);
  one(picker, "[data-total]").textContent = tally(picker);
  for (const button of presets) {
    const own = words(button.dataset.options);
    button.ariaPressed = String(rules.every(({ name }) => own.includes(name) === ticked.has(name)));
  }
}

/** @param {string[]} options */
function load(options) {
  for (const { name, box } of rules) box.checked = options.includes(name);
  for (const { element, field } of settings) {
    const { setting: prefix = "", default: usual = "" } = element.dataset;
    const given = options.find((option) => option.startsWith(prefix));
    field.value = given?.slice(prefix.length).replaceAll("-", " ") ?? usual;
  }
  review();
}

function narrow() {
  const sought = words(plain(filter.value));
  for (const { element, text } of rules)
    element.hidden = !sought.every((word) => text.includes(word));
  for (const group of all(picker, ".group")) {
    group.hidden = !one(group, ".house-rule:not([hidden])");
    group.toggleAttribute("open", sought.length > 0);
  }
  one(picker, "[data-none]").hidden = rules.some(({ element }) => !element.hidden);
}

for (const button of presets) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    load(words(button.dataset.options));
  });
}
picker.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const naming = target === one(picker, "[name=preset_name]");
  if (key !== "Enter" || !(naming || target === filter)) return;
  event.preventDefault();
  if (naming) one(picker, "[name=save_preset]").click();
});
form.addEventListener("input", ({ target }) => (target === filter ? narrow() : review()));
filter.closest("[hidden]")?.removeAttribute("hidden");
review();
