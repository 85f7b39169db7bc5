// Table melds, written "rK rA rE / gS gS". Each is chosen whole: a card, then its meld from the strip.
import { all, one, words } from "./page.js";
import { Zone } from "./zone.js";

const melds = one("[data-melds]")?.dataset.melds.split(",").map(words) ?? [];

export class MeldZone extends Zone {
  asked; // the card whose melds the strip offers

  get groups() {
    return this.input.value.split("/").map(words).filter((group) => group.length);
  }

  set groups(groups) {
    this.input.value = groups.map((group) => group.join(" ")).join(" / ");
    this.asked = undefined;
  }

  get cards() {
    return this.groups.flat();
  }

  get choices() {
    return melds.filter((meld) => meld.includes(this.asked) && meld.length <= this.room);
  }

  add(code) {
    this.asked = code;
  }

  choose(meld) {
    this.groups = [...this.groups, meld];
  }

  remove(index) {
    const owner = this.groups.flatMap((group, place) => group.map(() => place))[index];
    this.groups = this.groups.filter((_, place) => place !== owner);
  }

  draw(current) {
    super.draw(current);
    if (!current) this.asked = undefined;
    const places = this.groups.flatMap((group) => group.map((_, place) => [!place, place === group.length - 1]));
    all(".cards > .card", this.element).forEach((card, index) => {
      card.classList.toggle("begins-meld", places[index][0]);
      card.classList.toggle("ends-meld", places[index][1]);
    });
  }
}
