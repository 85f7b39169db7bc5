// A place that holds cards. It reads and writes a text field, and draws what that says.
import { all, element, one, words } from "./page.js";

export const keys = new Map(all(".deck[data-copies] .card").map((key) => [key.value, key]));

export function face(code, tag) {
  const key = keys.get(code);
  const className = key?.className.replace(/used|takes/g, "") ?? "card sum";
  return element(tag, { className }, ...[...(key?.childNodes ?? [new Text(code)])].map((part) => part.cloneNode(true)));
}

export class Zone {
  constructor(part) {
    this.element = part;
    this.name = part.dataset.zone;
    this.onRequest = "onRequest" in part.dataset; // filled only when the player turns to it
    [this.input, this.takes] = all(".typed input", part);
  }

  // Where only cards will do, a guard that is known by its sum has none yet.
  get cards() {
    return words(this.input.value).filter((code) => keys.has(code) || !("cardsOnly" in this.element.dataset));
  }

  // A zone that shares this one's limit.
  get partner() {
    return named(this.element.dataset.partner);
  }

  get room() {
    return (this.element.dataset.most ?? Infinity) - this.cards.length - (this.partner?.cards.length ?? 0);
  }

  // A guard may be given as its sum, which is no card and leaves no room.
  get full() {
    return this.room <= 0 || this.cards.some((code) => !keys.has(code));
  }

  get skipped() {
    return !this.cards.length && (this.element.dataset.most <= 2 || Boolean(this.takes));
  }

  // Whether the keyboard should move on.
  get done() {
    return this.full;
  }

  // A table that a followed deal has filled in.
  get given() {
    return this.takes && this.cards.length && this.input.value === this.input.form.elements.seen_table?.value;
  }

  // Until a table card is tapped, the ticks are the verdict's own.
  get taken() {
    return words(this.input.form.elements.open.value === "true" ? one("[data-takes]")?.dataset.takes ?? "" : this.takes.value);
  }

  add(code) {
    if (this.takes && !this.cards.length) this.input.form.elements.open.value = "true";
    this.input.value = [...(this.full ? this.cards.slice(0, -1) : this.cards), code].join(" ");
  }

  remove(index) {
    const code = this.cards[index];
    this.input.value = this.cards.filter((_, other) => other !== index).join(" ");
    if (this.takes) this.takes.value = words(this.takes.value).filter((other) => other !== code).join(" ");
  }

  tap(index) {
    if (!this.takes || !named("play").cards.length) return this.remove(index);
    const [code, taken] = [this.cards[index], this.taken];
    this.takes.value = this.cards.filter((other) => taken.includes(other) !== (other === code)).join(" ");
    this.input.form.elements.open.value = "false";
  }

  placeOf(card) {
    return [...card.parentNode.children].indexOf(card);
  }

  drawCards(row) {
    if (this.input.value === this.drawn) return;
    const focused = [...row.children].indexOf(document.activeElement);
    // Painting a card is the slow part of a tap, so those that have not moved stay.
    const [before, now] = [all(".card", row), this.cards];
    const kept = [...now, null].findIndex((code, at) => code !== before[at]?.value);
    for (const part of [...row.children].slice(kept)) part.remove();
    row.append(...now.slice(kept).map((code) => this.button(code)));
    row.children[focused]?.focus();
    this.drawn = this.input.value;
  }

  draw(current) {
    const row = one(".cards", this.element);
    this.drawCards(row);
    if (this.takes) for (const card of row.children) card.ariaPressed = this.taken.includes(card.value);
    this.element.classList.toggle("current", current);
    one(".zone-name", this.element).ariaPressed = current;
  }

  button(code) {
    const [card, corner] = [face(code, "button"), keys.get(code)?.dataset.corner];
    // Nothing is added up in a pile, so its cards keep their letters.
    if (corner && !this.element.matches(".pile, .suited")) card.textContent = corner;
    return Object.assign(card, { type: "button", value: code, ariaLabel: keys.get(code)?.ariaLabel ?? code });
  }
}

// The card played. Each key replaces it, and what was said of the last one goes with it.
export class PlayZone extends Zone {
  get done() {
    return this.full && !named("table").cards.length;
  }

  add(code) {
    this.remove();
    this.input.value = code;
  }

  remove() {
    this.input.value = named("table").takes.value = "";
    this.input.form.elements.open.value = "true";
  }
}

export const everyZone = [];
export const named = (name) => everyZone.find((zone) => zone.name === name);
