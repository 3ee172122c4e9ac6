// What the lobby and the editor both need: elements, requests and storage.

export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. An attribute named `on…` is a listener. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (text, onclick, attributes = {}) => make("button", { type: "button", onclick, ...attributes }, text);

/** Text in which `this` is code, as rule files and diagnostics write it. */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? make("code", {}, part) : part));

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A GET, or with a body a POST. It throws an error whose message is fit to show. */
export async function ask(path, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { signal, ...(body && post) }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is playrules serve still running?");
  });
  const answer = await response.json().catch(() => ({ error: `The server answered with status ${response.status}.` }));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export function recall(key, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`playrules.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Returns false if the browser's storage is full or turned off. */
export function keep(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`playrules.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A modal dialog, which leaves the page when it closes. */
export function showDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "quiet", "aria-label": "Close" });
  const heading = make("div", { class: "dialog-head" }, make("h2", {}, title), close);
  const dialog = make("dialog", { "aria-label": title, onclose: () => dialog.remove() }, heading, ...content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
