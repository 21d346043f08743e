// Time zones: sign-up takes this device's, and the settings page can search the list.

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The browser's own name for a zone, which may be an older one than the list's.
 * @param {string} zone */
function knownAs(zone) {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone;
  } catch {
    return zone;
  }
}

/** @param {HTMLSelectElement} list */
function offerSearch(list) {
  const words = /** @type {HTMLInputElement} */ (document.getElementById("zone-words"));
  const found = /** @type {HTMLElement} */ (document.getElementById("zone-found"));
  document.getElementById("zone-search")?.removeAttribute("hidden");
  words.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  words.addEventListener("input", () => {
    const sought = plain(words.value.trim());
    const options = [...list.options];
    const matches = options.filter((option) => plain(option.text).includes(sought));
    for (const option of options) option.hidden = matches.length > 0 && !matches.includes(option);
    for (const group of list.querySelectorAll("optgroup")) {
      group.hidden = !group.querySelector("option:not([hidden])");
    }
    const best = matches.find((option) => plain(option.text).startsWith(sought)) ?? matches[0];
    if (sought && best) best.selected = true;
    if (!sought) found.textContent = "";
    else if (!best) found.textContent = "None is listed. Try the nearest large city, or the country.";
    else found.textContent = matches.length > 1 ? `${matches.length} are in the list above.` : best.text;
  });
}

/** @param {HTMLSelectElement} list */
function offerThisDevice(list) {
  const button = /** @type {HTMLButtonElement} */ (document.getElementById("zone-here"));
  const options = [...list.options];
  const own =
    options.find(({ value }) => value === here) ?? options.find(({ value }) => knownAs(value) === here);
  if (!own) return;
  button.textContent = `Use this device's zone: ${own.text.split(",")[0]}`;
  button.hidden = own.selected;
  button.addEventListener("click", () => (own.selected = true));
}

const field = document.querySelector("[name=time_zone]");
if (field instanceof HTMLInputElement) field.value = here;
if (field instanceof HTMLSelectElement) {
  offerSearch(field);
  offerThisDevice(field);
}
