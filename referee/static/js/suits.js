import { Zone } from "./zone.js";

// One place for each suit.
export class SuitZone extends Zone {
  add(code) {
    const cards = [...this.cards.filter((other) => other[1] !== code[1]), code];
    this.input.value = [...keys.keys()].filter((key) => cards.includes(key)).join(" ");
  }
}
