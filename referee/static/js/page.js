// Small helpers that the other modules share.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const shown = (part) => !part.closest("[hidden]");
export const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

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

export const parse = (html) => element("template", { innerHTML: html }).content;

// Only the contents change, so that screen readers announce a live region.
export function swap(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old || old.innerHTML === fresh.innerHTML) return;
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

// Where the browser refuses storage, things last as long as the page.
export const storage = (() => {
  try {
    localStorage.probe = "";
    delete localStorage.probe;
    return localStorage;
  } catch {
    return {};
  }
})();
