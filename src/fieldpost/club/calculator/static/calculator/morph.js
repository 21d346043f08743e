/** Making a part of the page like a fresh copy of it, without disturbing what the reader is doing. */

/**
 * @param {Element} shown
 * @param {Element} fresh
 * @param {Element | null} busy A field that is being typed in, whose text is left alone.
 */
export function morph(shown, fresh, busy) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  // A fold stays as the reader left it, unless a mistake is hidden in it.
  if (shown instanceof HTMLDetailsElement && fresh.querySelector("[aria-invalid]")) shown.open = true;
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  morphChildren(shown, fresh, busy);
  if (shown instanceof HTMLSelectElement) shown.value = chosen;
  if (shown instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    shown.checked = fresh.defaultChecked;
    const capped = shown.type === "number" && Number(shown.value) !== Number(fresh.value);
    if ((shown !== busy || capped) && shown.value !== fresh.value) shown.value = fresh.value;
  }
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 * @param {Element | null} busy
 */
function morphChildren(shown, fresh, busy) {
  const wanted = [...fresh.childNodes];
  let next = shown.firstChild;
  for (const [place, node] of wanted.entries()) {
    const key = keyOf(node);
    // Pass over what has gone. Nothing is ever moved, which would take the focus from it.
    while (next && keyOf(next) !== key && !isWanted(next, wanted.slice(place))) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
    if (!next || keyOf(next) !== key) {
      shown.insertBefore(node, next);
      continue;
    }
    if (next instanceof Element && node instanceof Element) morph(next, node, busy);
    else if (next.nodeValue !== node.nodeValue) next.nodeValue = node.nodeValue;
    next = next.nextSibling;
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
}

/**
 * @param {Node} node
 * @param {Node[]} wanted
 */
function isWanted(node, wanted) {
  return node instanceof Element && wanted.some((other) => keyOf(other) === keyOf(node));
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName}#${node.getAttribute("id") ?? ""}` : node.nodeName;
}
