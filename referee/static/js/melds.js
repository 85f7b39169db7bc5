// Fitting taps to the melds that the server has listed.
import { one, words } from "./page.js";

export const melds = one("[data-melds]")?.dataset.melds.split(",").map(words) ?? [];

// What `meld` has beyond `cards`, or undefined if they are not all in it.
export function beyond(meld, cards) {
  const more = [...meld];
  return cards.every((code) => more.includes(code) && more.splice(more.indexOf(code), 1)) ? more : undefined;
}

// Every way to cut these taps into melds, longest first. The last one may be unfinished.
export function readings(cards) {
  if (!cards.length) return [[]];
  return [4, 3, 2, 1].flatMap((size) => {
    const [first, rest] = [cards.slice(0, size), cards.slice(size)];
    const fits = melds.some((meld) => beyond(meld, first) && (meld.length === size || !rest.length));
    return size <= cards.length && fits ? readings(rest).map((later) => [first, ...later]) : [];
  });
}
