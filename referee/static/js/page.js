// Small helpers that the other modules share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const shown = (part) => !part.closest("[hidden]");
export const words = (text) => text.split(" ").filter(Boolean);

// A change is the player's, unless the page has filled the form in, from a "slip" or from "marks".
export const changed = (input, by) => input.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: by }));
export const byPlayer = (event) => typeof event.detail !== "string";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Delegated, so that it outlives swapped-in markup.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const found = event.target.closest?.(selector);
    if (found) handle(found, event);
  });
}

// A Wi-Fi that has gone quiet never fails a request by itself. The limit covers the body too.
export function request(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 5000);
  return fetch(url, { signal: patience.signal, ...options });
}

// The parts of a page that change. The server may answer that this page is over, and where to go.
export async function load(url, options) {
  const response = await request(url, { headers: { "X-Fragment": "1" }, ...options });
  if (response.status === 204) return leave(response.headers.get("Location"));
  return element("template", { innerHTML: await response.text() }).content;
}

// Never settles, so that nothing more happens on a page that is being left.
export function leave(url) {
  document.body.classList.add("leaving");
  location.replace(url);
  return new Promise(() => {});
}

// Only the contents change, so that screen readers announce a live region.
export function swap(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old || old.innerHTML === fresh.innerHTML) return;
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

// Where the browser's storage is refused or full, things last as long as the page.
const unstored = new Map();

function orElse(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise();
  }
}

export const storage = {
  names: () => [...new Set([...orElse(() => Object.keys(localStorage), Array), ...unstored.keys()])],
  get: (name) => unstored.get(name) ?? orElse(() => localStorage.getItem(name), () => null),
  set(name, text) {
    unstored.delete(name);
    orElse(() => localStorage.setItem(name, text), () => unstored.set(name, text));
  },
  remove(name) {
    unstored.delete(name);
    orElse(() => localStorage.removeItem(name), Array);
  },
};
