// The rollers work without this script. It adds the browser's share of the randomness.

for (const field of document.querySelectorAll("input[data-entropy]")) {
  if (field instanceof HTMLInputElement && !field.value) {
    const parts = crypto.getRandomValues(new Uint32Array(4));
    field.value = Array.from(parts, (part) => part.toString(36).padStart(7, "0")).join("");
  }
}
