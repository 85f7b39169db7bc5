import { beyond, melds, readings } from "./melds.js";
import { all, one, words } from "./page.js";
import { SuitZone } from "./suits.js";
import { everyZone, Zone } from "./zone.js";

export { everyZone, face, keys, named } from "./zone.js";

// Melds, written "rK rA rE / gS gS".
class MeldZone extends Zone {
  get groups() {
    return this.input.value.split("/").map(words).filter((group) => group.length);
  }

  set groups(groups) {
    this.input.value = groups.map((group) => group.join(" ")).join(" / ");
  }

  get cards() {
    return this.groups.flat();
  }

  get completions() {
    const options = this.begun.length ? melds.map((meld) => ({ meld, more: beyond(meld, this.begun) })) : [];
    return options.filter(({ more }) => more);
  }

  // The next way to group the same taps into whole melds.
  get otherReading() {
    const whole = readings(this.cards).filter((groups) => melds.some((meld) => beyond(meld, groups.at(-1) ?? [])?.length === 0));
    const now = whole.findIndex((groups) => groups.join("/") === this.groups.join("/"));
    return whole.length > (now < 0 ? 0 : 1) && !(now < 0 && this.begun.length) ? whole[(now + 1) % whole.length] : undefined;
  }

  // A card joins the last meld while it can, and regroups as few of the earlier ones as it must.
  add(code) {
    const { groups } = this;
    let regrouped;
    for (let kept = groups.length - (this.begun.length ? 1 : 0); kept >= 0 && !regrouped; kept--) {
      const [rest] = readings([...groups.slice(kept).flat(), code]);
      regrouped = rest && [...groups.slice(0, kept), ...rest];
    }
    this.groups = regrouped ?? [...groups, [code]];
    this.begun = this.groups.at(-1);
  }

  remove(index) {
    const owner = this.groups.flatMap((group, place) => group.map(() => place))[index];
    this.groups = this.groups.filter((_, place) => place !== owner);
    this.begun = [];
  }

  draw(current) {
    super.draw(current);
    const places = this.groups.flatMap((group) => group.map((_, place) => [!place, place === group.length - 1]));
    all(".cards > .card", this.element).forEach((card, index) => {
      card.classList.toggle("begins-meld", places[index][0]);
      card.classList.toggle("ends-meld", places[index][1]);
    });
    const [button, other] = [one("[data-regroup]", this.element), this.otherReading];
    button.hidden = !other;
    button.textContent = `${button.dataset.regroup} ${other?.map((group) => group.length).join(" + ")}`;
  }
}

const KINDS = { melds: MeldZone, suits: SuitZone };
everyZone.push(...all("[data-zone]").map((part) => new (KINDS[part.dataset.kind] ?? Zone)(part)));
