// The places that hold cards. Each reads and writes a text field, and draws what that says.
import { all, element, one } from "./page.js";

export const keys = new Map(all(".deck[data-copies] .card").map((key) => [key.value, key]));
const words = (text) => text.split(" ").filter(Boolean);
const melds = one("[data-melds]")?.dataset.melds.split(",").map(words) ?? [];

export function face(code, tag) {
  const key = keys.get(code);
  const className = key?.className.replace("used", "") ?? "card";
  return element(tag, { className }, key?.firstChild.cloneNode(true) ?? code);
}

// What `meld` has beyond `cards`, or undefined if they are not all in it.
function beyond(meld, cards) {
  const more = [...meld];
  return cards.every((code) => more.includes(code) && more.splice(more.indexOf(code), 1)) ? more : undefined;
}

class Zone {
  begun = []; // the cards that a shortcut may complete

  constructor(part) {
    this.element = part;
    this.name = part.dataset.zone;
    this.onRequest = "onRequest" in part.dataset; // filled only when the player turns to it
    [this.input, this.marks] = all(".typed input", part);
  }

  get cards() {
    return words(this.input.value);
  }

  // A zone that shares this one's limit.
  get partner() {
    return named(this.element.dataset.partner);
  }

  get room() {
    return (this.element.dataset.most ?? Infinity) - this.cards.length - (this.partner?.cards.length ?? 0);
  }

  // A guard may be typed as its sum, which is no card and leaves no room.
  get full() {
    return this.room <= 0 || this.cards.some((code) => !keys.has(code));
  }

  get skipped() {
    return !this.cards.length && this.element.dataset.most <= 2;
  }

  get completions() {
    const options = this.begun.length ? melds.map((meld) => ({ meld, more: beyond(meld, this.begun) })) : [];
    return options.filter(({ more }) => more);
  }

  add(code) {
    this.input.value = [...(this.full ? this.cards.slice(0, -1) : this.cards), code].join(" ");
    if (this.marks && !("unmarked" in this.element.dataset)) this.toggle(code);
    if (this.partner) this.begun = [code];
  }

  complete(more) {
    this.input.value = [this.input.value, ...more].join(" ");
    this.begun = [];
  }

  remove(index) {
    const code = this.cards[index];
    this.input.value = this.cards.filter((_, other) => other !== index).join(" ");
    if (this.marks && words(this.marks.value).includes(code)) this.toggle(code);
    this.begun = [];
  }

  tap(index) {
    if (this.marks) this.toggle(this.cards[index]);
    else this.remove(index);
  }

  toggle(code) {
    const marked = words(this.marks.value);
    const others = marked.filter((other) => other !== code);
    this.marks.value = (marked.includes(code) ? others : [...others, code]).join(" ");
  }

  draw(current) {
    const state = [this.input.value, this.marks?.value, current].join();
    if (state === this.drawn) return;
    this.drawn = state;
    const row = one(".cards", this.element);
    const old = [...row.children];
    const focused = old.indexOf(document.activeElement);
    // Cards that stay are left alone, since painting their pictures again is the slow part of a tap.
    const cards = this.cards.map((code) => {
      const found = old.findIndex((card) => card.value === code);
      return found < 0 ? this.button(code) : old.splice(found, 1)[0];
    });
    for (const card of old) card.remove();
    cards.forEach((card, index) => {
      if (card !== row.children[index]) row.insertBefore(card, row.children[index]);
      if (this.marks) card.ariaPressed = words(this.marks.value).includes(card.value);
    });
    row.children[focused]?.focus();
    this.element.classList.toggle("current", current);
    one(".zone-name", this.element).ariaPressed = current;
  }

  button(code) {
    return Object.assign(face(code, "button"), { type: "button", value: code, ariaLabel: keys.get(code)?.ariaLabel ?? code });
  }
}

// Melds, written "rK rA rE / gS gS". A card joins the last one for as long as it can belong.
class MeldZone extends Zone {
  get melds() {
    return this.input.value.split("/").map(words).filter((meld) => meld.length);
  }

  get cards() {
    return this.melds.flat();
  }

  write(groups) {
    this.input.value = groups.map((meld) => meld.join(" ")).join(" / ");
  }

  add(code) {
    const joins = this.begun.length && melds.some((meld) => beyond(meld, [...this.begun, code]));
    this.begun = joins ? [...this.begun, code] : [code];
    this.write([...(joins ? this.melds.slice(0, -1) : this.melds), this.begun]);
  }

  remove(index) {
    const owner = this.melds.flatMap((meld, place) => meld.map(() => place))[index];
    this.write(this.melds.filter((_, place) => place !== owner));
    this.begun = [];
  }

  draw(current) {
    super.draw(current);
    const ends = this.melds.flatMap((meld) => meld.map((_, place) => place === meld.length - 1));
    all(".card", this.element).forEach((card, index) => card.classList.toggle("ends-meld", ends[index]));
  }
}

export const everyZone = all("[data-zone]").map(
  (part) => new ("groups" in part.dataset ? MeldZone : Zone)(part),
);
export const named = (name) => everyZone.find((zone) => zone.name === name);
