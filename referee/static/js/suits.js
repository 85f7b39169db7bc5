import { element, one } from "./page.js";
import { Zone } from "./zone.js";

const SUITS = [..."dcsb"];
const NONE = "0"; // as a rank: "0b" says that the side has no bastoni

// One place for each suit, which holds a card or "none" until the player empties it.
export class SuitZone extends Zone {
  get vacant() {
    return SUITS.filter((suit) => !this.cards.some((code) => code[1] === suit));
  }

  get full() {
    return !this.vacant.length;
  }

  add(code) {
    if (!this.vacant.includes(code[1])) return this.element.dataset.taken;
    const cards = [...this.cards, code];
    this.input.value = cards.sort((a, b) => SUITS.indexOf(a[1]) - SUITS.indexOf(b[1])).join(" ");
  }

  draw(current) {
    const fresh = this.input.value !== this.drawn;
    super.draw(current);
    if (fresh) one(".cards", this.element).append(...this.vacant.map((suit) => this.offer(suit)));
  }

  button(code) {
    return code[0] === NONE ? this.none(code[1], "card none", "–") : super.button(code);
  }

  offer(suit) {
    return this.none(suit, "vacant", this.element.dataset.none);
  }

  none(suit, style, text) {
    const { none, suitNames } = this.element.dataset;
    const ariaLabel = `${suitNames.split("|")[SUITS.indexOf(suit)]}: ${none}`;
    return element("button", { type: "button", className: `${style} ${suit}`, value: NONE + suit, ariaLabel }, text);
  }
}
