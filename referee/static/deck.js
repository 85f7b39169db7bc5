// The deck as a keyboard. It only edits each zone's text field; the server judges the result.
import { all, changed, on, one, shown } from "./page.js";

const deck = one(".deck[data-copies]");
const keys = new Map(all(".deck[data-copies] .card").map((key) => [key.value, key]));
const words = (input) => input.value.split(" ").filter(Boolean);
let current;

class Zone {
  constructor(element) {
    this.element = element;
    this.name = element.dataset.zone;
    this.most = Number(element.dataset.most ?? Infinity);
    [this.input, this.marks] = all(".typed input", element);
  }

  get cards() {
    return words(this.input);
  }

  get full() {
    // A guard may be typed as its sum, which is no card and leaves no room.
    return this.cards.length >= this.most || this.cards.some((code) => !keys.has(code));
  }

  add(code) {
    this.input.value = [...(this.full ? this.cards.slice(0, -1) : this.cards), code].join(" ");
    if (this.marks) this.toggle(code);
  }

  remove(index) {
    const [code] = this.cards.slice(index);
    this.input.value = this.cards.filter((_, other) => other !== index).join(" ");
    if (this.marks && words(this.marks).includes(code)) this.toggle(code);
  }

  toggle(code) {
    const marked = words(this.marks);
    const others = marked.filter((other) => other !== code);
    this.marks.value = (marked.includes(code) ? others : [...others, code]).join(" ");
  }

  draw() {
    const row = one(".cards", this.element);
    const focused = [...row.children].indexOf(document.activeElement);
    row.replaceChildren(...this.cards.map((code, index) => this.face(code, index)));
    row.children[focused]?.focus();
    this.element.classList.toggle("current", this === current);
    one(".zone-name", this.element).ariaPressed = this === current;
  }

  face(code, index) {
    const plain = { type: "button", className: "card", textContent: code };
    const card = keys.get(code)?.cloneNode(true) ?? Object.assign(document.createElement("button"), plain);
    card.classList.remove("used");
    card.ariaPressed = this.marks ? words(this.marks).includes(code) : null;
    card.onclick = () => {
      current = this;
      if (this.marks) this.toggle(code);
      else this.remove(index);
      changed(this.input);
    };
    return card;
  }
}

const everyZone = all("[data-zone]").map((element) => new Zone(element));
const zones = () => everyZone.filter((zone) => shown(zone.element));
const named = (name) => everyZone.find((zone) => zone.name === name);
const holders = (code) =>
  zones()
    .filter((zone) => zone.name !== current.element.dataset.mayRepeat)
    .flatMap((zone) => zone.cards.filter((held) => held === code).map(() => zone));
const spent = (code) => holders(code).length >= deck.dataset.copies;

function moveOn() {
  const onwards = [...zones().slice(zones().indexOf(current) + 1), ...zones()];
  current = onwards.find((zone) => !zone.full) ?? current ?? zones().at(-1);
}

function draw() {
  if (!zones().includes(current)) {
    current = undefined;
    moveOn();
  }
  deck.hidden = !current;
  if (!current) return;
  for (const zone of zones()) zone.draw();
  for (const [code, key] of keys) key.ariaPressed = key.classList.toggle("used", spent(code));
  for (const button of all("[data-copy]")) button.hidden = !copiable(button).length;
}

function copiable(button) {
  const [from, to] = [named(button.dataset.copy), named(button.closest("[data-zone]").dataset.zone)];
  const joined = from.cards.some((code) => to.cards.includes(code));
  return from.cards.length < 2 || joined ? [] : from.cards;
}

on("click", ".deck[data-copies] .card", ({ value: code }) => {
  if (spent(code)) {
    current = holders(code).includes(current) ? current : holders(code).at(-1);
    current.remove(current.cards.lastIndexOf(code));
  } else {
    current.add(code);
    if (current.full) moveOn();
  }
  changed(current.input);
});

on("click", ".zone-name", (button) => {
  current = everyZone.find((zone) => zone.element.contains(button));
  draw();
});

on("click", "[data-copy]", (button) => {
  current = everyZone.find((zone) => zone.element.contains(button));
  for (const code of copiable(button)) current.add(code);
  changed(current.input);
});

on("click", "[data-empty]", (button) => {
  const fields = button.form.elements;
  for (const name of button.dataset.empty.split(" ")) fields[name].value = "";
  current = undefined;
  changed(button.form);
});

// Leaving reloads, so that the server respells whatever was typed.
on("click", "[data-typing]", () => {
  if (!one("[data-question]").classList.toggle("typing")) location.reload();
});

if (deck) {
  on("input", "form", draw);
  draw();
}
