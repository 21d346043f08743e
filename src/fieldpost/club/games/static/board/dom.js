/** Building elements, and bringing those on the page up to date without losing focus or scroll. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Content */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/** @type {WeakMap<Node, string[]>} The `on…` properties that each element was given. */
const handlers = new WeakMap();

/**
 * An element such as `h("p.hint", {onclick}, "text")`. Strings are always text, never markup.
 * @param {string} selector A tag and its classes.
 * @param {Record<string, Attribute>} [attributes]
 * @param {Content[]} content
 */
export function h(selector, attributes = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
      handlers.set(element, [...(handlers.get(element) ?? []), name]);
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value || value === 0 || value === "") {
      setAttribute(element, name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(content));
  return element;
}

/**
 * Makes the parent's children like `content`, keeping the elements that are there already.
 * Children are matched by `data-key`, or else in order.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function patch(parent, ...content) {
  const spare = [...parent.childNodes];
  const wanted = nodes(content).map((fresh) => {
    const index = spare.findIndex((old) => identity(old) === identity(fresh));
    return index < 0 ? fresh : update(spare.splice(index, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  const focused = document.activeElement;
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * The page's policy forbids a style as an attribute, and allows it through the CSSOM.
 * @param {Element} element @param {string} name @param {string} value
 */
function setAttribute(element, name, value) {
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

/** @param {Content[]} content @returns {Node[]} */
function nodes(content) {
  return content
    .flat(2)
    .filter((leaf) => leaf || leaf === 0)
    .map((leaf) => (leaf instanceof Node ? leaf : new Text(String(leaf))));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return [node.nodeName, node.classList[0], node.getAttribute("data-key")].join();
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // Whether a <details> is open is the reader's business.
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  const given = handlers.get(fresh) ?? [];
  for (const name of [...(handlers.get(old) ?? []), ...given]) {
    Reflect.set(old, name, Reflect.get(fresh, name));
  }
  handlers.set(old, given);
  const value = Reflect.get(fresh, "value");
  patch(old, [...fresh.childNodes]);
  const isField = old.matches("textarea, select, [type=range]");
  if (isField && Reflect.get(old, "value") !== value) Reflect.set(old, "value", value);
  return old;
}
