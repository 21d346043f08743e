// The lobby works without this script. It adds the browser's entropy, and opens the board when
// a waiting game starts.

for (const field of document.querySelectorAll("input[data-entropy]")) {
  if (field instanceof HTMLInputElement && !field.value) {
    const parts = crypto.getRandomValues(new Uint32Array(4));
    field.value = Array.from(parts, (part) => part.toString(36).padStart(7, "0")).join("");
  }
}

const live = document.querySelector("[data-live]")?.getAttribute("data-live");
/** @type {EventSource | undefined} */
let events;

// A browser opens only six connections to one server, so a tab out of sight gives its own up.
function listenWhileVisible() {
  events?.close();
  if (!live || document.hidden) return;
  events = new EventSource(live);
  events.addEventListener("message", (event) => {
    const writing = [...document.querySelectorAll("textarea")].some(({ value }) => value);
    if (JSON.parse(event.data).stage !== "waiting" && !writing) location.reload();
  });
}

listenWhileVisible();
document.addEventListener("visibilitychange", listenWhileVisible);
// Whoever joins or declines is sent on by the form, and a reload would get in its way.
addEventListener("submit", () => events?.close());
