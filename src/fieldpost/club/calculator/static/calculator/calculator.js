/** Sends the form as it changes, and shows what the server makes of it. No rule is known here. */

import { morph } from "./morph.js";

const TYPING_MS = 350;
const OFFLINE_MS = 3000;
/** Changes that follow each other this closely are one step for the Back button. */
const ONE_STEP_MS = 1000;

const desk = /** @type {HTMLFormElement} */ (document.getElementById("desk"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
const copy = /** @type {HTMLElement} */ (document.getElementById("copy"));
const copyLabel = copy.textContent;

let asking = new AbortController();
let timer = 0;
let lastStepAt = -Infinity;

/** Whatever was asked so far is stale. */
function forget() {
  asking.abort();
  asking = new AbortController();
  clearTimeout(timer);
  copy.textContent = copyLabel;
}

/**
 * @param {string} query
 * @param {"edit" | "leap" | "history"} cause
 */
async function ask(query, cause) {
  forget();
  const { signal } = asking;
  desk.classList.add("stale");
  const fresh = await fetchDesk(query, signal);
  if (signal.aborted) return;
  offline.hidden = fresh !== null;
  if (!fresh) {
    timer = setTimeout(ask, OFFLINE_MS, query, cause);
    return;
  }
  morph(desk, fresh, cause === "edit" ? document.activeElement : null);
  if (cause !== "history") remember(desk.dataset.address ?? "", cause);
  retryIfUnfinished();
}

/**
 * @param {string} query
 * @param {AbortSignal} signal
 */
async function fetchDesk(query, signal) {
  try {
    const response = await fetch(`${desk.dataset.fragment}?${query}`, { signal });
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return template.content.getElementById("desk");
  } catch {
    return null;
  }
}

/**
 * @param {string} address
 * @param {"edit" | "leap"} cause
 */
function remember(address, cause) {
  if (address === location.pathname + location.search) return;
  const now = performance.now();
  if (cause === "edit" && now - lastStepAt < ONE_STEP_MS) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  lastStepAt = cause === "edit" ? now : -Infinity;
}

function retryIfUnfinished() {
  const seconds = Number(desk.dataset.retry);
  if (seconds) timer = setTimeout(() => ask(formQuery(), "edit"), seconds * 1000);
}

/** @param {HTMLElement | null} [button] */
function formQuery(button) {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(desk, button)) query.append(name, String(value));
  return query.toString();
}

desk.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.closest(".field")) {
    forget();
    timer = setTimeout(() => ask(formQuery(), "edit"), TYPING_MS);
  } else {
    const counting = target instanceof HTMLInputElement && target.type === "number";
    ask(formQuery(), counting ? "edit" : "leap");
  }
});

desk.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(formQuery(event.submitter), "leap");
});

desk.addEventListener("click", (event) => {
  const pressed = event.target instanceof Element && event.target.closest("[data-step], [data-ask]");
  if (pressed instanceof HTMLAnchorElement) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    ask(pressed.search.slice(1), "leap");
  } else if (pressed instanceof HTMLButtonElement) {
    const count = /** @type {HTMLInputElement} */ (pressed.parentElement?.querySelector("input"));
    const wanted = Number(count.value) + Number(pressed.dataset.step) * (event.shiftKey ? 5 : 1);
    count.value = String(Math.min(Math.max(wanted, 0), Number(count.max)) || "");
    ask(formQuery(), "edit");
  }
});

addEventListener("popstate", () => {
  lastStepAt = -Infinity;
  ask(location.search.slice(1), "history");
});

copy.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Copy it from the address bar";
  }
});

document.body.classList.add("with-script");
retryIfUnfinished();
