// The places that hold cards. Each reads and writes a text field, and draws what that says.
import { beyond, melds, readings } from "./melds.js";
import { all, element, one, words } from "./page.js";

export const keys = new Map(all(".deck[data-copies] .card").map((key) => [key.value, key]));

export function face(code, tag) {
  const key = keys.get(code);
  const className = key?.className.replace("used", "") ?? "card sum";
  return element(tag, { className }, ...[...(key?.childNodes ?? [new Text(code)])].map((part) => part.cloneNode(true)));
}

class Zone {
  begun = []; // the cards that a shortcut may complete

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
    return !this.cards.length && this.element.dataset.most <= 2;
  }

  // Each meld that the last taps belong to, and what it still lacks.
  get completions() {
    const runs = this.begun.map((_, from) => this.begun.slice(from));
    const options = melds.map((meld) => ({ meld, more: runs.map((run) => beyond(meld, run)).find(Boolean) }));
    return options.filter(({ more }) => more?.length);
  }

  // Until a table card is tapped, the ticks are the verdict's own.
  get taken() {
    return words(this.input.form.elements.open.value === "true" ? one("[data-takes]")?.dataset.takes ?? "" : this.takes.value);
  }

  add(code) {
    if (this.takes && !this.cards.length) this.input.form.elements.open.value = "true";
    this.input.value = [...(this.full ? this.cards.slice(0, -1) : this.cards), code].join(" ");
    if (this.partner) this.begun.push(code);
  }

  complete(more) {
    this.input.value = [this.input.value, ...more].join(" ");
    this.begun = [];
  }

  remove(index) {
    const code = this.cards[index];
    this.input.value = this.cards.filter((_, other) => other !== index).join(" ");
    if (this.takes) this.takes.value = words(this.takes.value).filter((other) => other !== code).join(" ");
    this.begun = [];
  }

  tap(index) {
    if (!this.takes) return this.remove(index);
    const [code, taken] = [this.cards[index], this.taken];
    this.takes.value = this.cards.filter((other) => taken.includes(other) !== (other === code)).join(" ");
    this.input.form.elements.open.value = "false";
  }

  draw(current) {
    const row = one(".cards", this.element);
    if (this.input.value !== this.drawn) {
      const focused = [...row.children].indexOf(document.activeElement);
      row.replaceChildren(...this.cards.map((code) => this.button(code)));
      row.children[focused]?.focus();
      this.drawn = this.input.value;
    }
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

// One place for each suit.
class SuitZone extends Zone {
  add(code) {
    const cards = [...this.cards.filter((other) => other[1] !== code[1]), code];
    this.input.value = [...keys.keys()].filter((key) => cards.includes(key)).join(" ");
  }
}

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
export const everyZone = all("[data-zone]").map((part) => new (KINDS[part.dataset.kind] ?? Zone)(part));
export const named = (name) => everyZone.find((zone) => zone.name === name);
