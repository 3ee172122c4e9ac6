// Building elements, and bringing the page up to date without replacing what has focus or is being pressed.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : value);
  }
  // Strings become text nodes, so nothing from a rule file is ever read as markup.
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const byData = (name, value) => document.querySelector(`[data-${name}="${CSS.escape(value)}"]`);

/** A button that main.js answers with the command of this name. */
export const button = (command, attributes, ...children) =>
  html("button", { type: "button", "data-do": command, "data-key": command, ...attributes }, children);

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Gives `parent` these children, keeping each element that has the same tag and `data-key`. */
export function patch(parent, ...children) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const wanted = present(children).map((child) => {
    const fresh = child instanceof Node ? child : new Text(child);
    const old = spare.get(identity(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  if (old instanceof SVGElement) return old.isEqualNode(fresh) ? old : (old.remove(), fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && old !== document.activeElement) old.value = fresh.value;
  patch(old, [...fresh.childNodes]);
  return old;
}
