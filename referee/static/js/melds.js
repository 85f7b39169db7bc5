// The zones of a Four Colours hand, which show their cards in melds. The split is the server's.
import { all, element, one, words } from "./page.js";
import { named, Zone } from "./zone.js";

const melds = one("[data-melds]")?.dataset.melds.split(",").map(words) ?? [];
const grouping = () => JSON.parse(one("[data-grouping]")?.dataset.grouping ?? "null") ?? { meld: [], hand: [], leftover: [] };

// While the server asks which card closed the hand, a tap on one is the answer.
export const askingWhich = () => Boolean(one("[data-asks=winning]") && named("hand").full && !named("winning").cards.length);

// `shown` lists the groups, each with its cards and what is written under them.
class GroupedZone extends Zone {
  parts = []; // the groups on the page, kept for as long as they stay the same

  get room() {
    return super.room - named("winning").cards.length;
  }

  // Gives the zone to fill next, if it is another.
  tap(index) {
    if (!askingWhich()) return this.remove(index);
    const [hand, code] = [named("hand"), this.cards[index]];
    // The winning card goes where it scores best, so a table meld that had it returns to the hand.
    const rest = [...hand.cards, ...(this.groups?.[this.ownerOf(index)] ?? [])];
    if (this !== hand) this.remove(index);
    rest.splice(rest.indexOf(code), 1);
    hand.input.value = rest.join(" ");
    return named("winning").choose(code);
  }

  drawCards(row) {
    const old = this.parts;
    this.parts = this.shown.map((group) => {
      const key = JSON.stringify(group);
      const index = old.findIndex((part) => part.key === key);
      return index < 0 ? { key, node: this.group(group) } : old.splice(index, 1)[0];
    });
    const focused = all(".card", row).indexOf(document.activeElement);
    for (const { node } of old) node.remove();
    this.parts.forEach(({ node }, index) => row.children[index] === node || row.insertBefore(node, row.children[index] ?? null));
    if (focused >= 0 && !row.contains(document.activeElement)) all(".card", row)[focused]?.focus();
  }

  group({ cards, points, winning, leftOver }) {
    return element(
      "span",
      { className: leftOver ? "group left-over" : "group" },
      ...cards.map((code) => this.button(code)),
      winning ? element("span", { className: "gap" }) : "",
      element("small", {}, leftOver ? this.element.dataset.leftOver : points ?? ""),
    );
  }
}

export class HandZone extends GroupedZone {
  // Until the server has answered, the last split stands as far as its cards are still here.
  get shown() {
    const { hand, leftover } = grouping();
    let rest = this.cards;
    const take = (cards) => {
      const without = [...rest];
      const whole = cards.every((code) => without.includes(code) && without.splice(without.indexOf(code), 1));
      if (whole) rest = without;
      return whole;
    };
    const groups = hand.filter(({ cards }) => take(cards));
    const over = leftover.filter((code) => take([code]));
    return [...groups, ...[{ cards: over, leftOver: true }, { cards: rest }].filter(({ cards }) => cards.length)];
  }

  placeOf(card) {
    return this.cards.lastIndexOf(card.value);
  }
}

// The keyboard never fills it, or the order of the taps would decide the score.
export class WinningZone extends Zone {
  get full() {
    return true;
  }

  choose(code) {
    this.input.value = code;
    return named("bonus");
  }

  tap(index) {
    this.remove(index);
    return this.partner;
  }
}

// Table melds, written "rK rA rE / gS gS". Each is chosen whole: a card, then its meld from the strip.
export class MeldZone extends GroupedZone {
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

  ownerOf(index) {
    return this.groups.flatMap((group, place) => group.map(() => place))[index];
  }

  remove(index) {
    const owner = this.ownerOf(index);
    this.groups = this.groups.filter((_, place) => place !== owner);
  }

  get shown() {
    const { meld } = grouping();
    return this.groups.map((cards, place) => (String(meld[place]?.cards) === String(cards) ? meld[place] : { cards }));
  }

  placeOf(card) {
    return all(".card", this.element).indexOf(card);
  }

  draw(current) {
    super.draw(current);
    if (!current) this.asked = undefined;
  }
}
