// The deck as a keyboard. It only edits each zone's text field; the server judges the result.
import { form } from "./form.js";
import { askingWhich, HandZone, MeldZone, WinningZone } from "./melds.js";
import { all, byPlayer, changed, element, on, one, shown, words } from "./page.js";
import { SuitZone } from "./suits.js";
import { meansAnotherThing } from "./taps.js";
import { everyZone, face, keys, named, PlayZone, Zone } from "./zone.js";

const KINDS = { hand: HandZone, melds: MeldZone, play: PlayZone, suits: SuitZone, winning: WinningZone };
everyZone.push(...all("[data-zone]").map((part) => new (KINDS[part.dataset.kind] ?? Zone)(part)));

const deck = one(".deck[data-copies]");
const shortcuts = one("[data-melds]");
let current;
let held = []; // every card that the current zone cannot have again, and where it is

const zones = () => everyZone.filter((zone) => shown(zone.element));
const zoneOf = (part) => named(part.closest("[data-zone]").dataset.zone);
const holders = (code) => held.filter((each) => each.code === code).map(({ zone }) => zone);
const spent = (code) => holders(code).length >= deck.dataset.copies;

// The key that has just completed the guard could mean "take it back" or "it is the last hand".
const inDoubt = (code) =>
  current.element.dataset.layFirst && !current.cards.length && !named("play").cards.length && code === named("guard").cards[1];

function moveOn() {
  const onwards = [...zones().slice(zones().indexOf(current) + 1), ...zones()];
  current = onwards.find((zone) => !zone.full && !zone.onRequest) ?? current ?? zones().at(-1);
}

function draw() {
  if (!zones().includes(current)) {
    const last = zones().findLastIndex((zone) => zone.cards.length);
    current = zones().slice(0, last + 1).find((zone) => zone.skipped) ?? zones()[last];
    if (!current || current.done || current.given) moveOn();
  }
  held = zones()
    .flatMap((zone) => zone.cards.map((code) => ({ code, zone })))
    .filter(({ code, zone }) => zone.name !== current.element.dataset.mayRepeat || inDoubt(code));
  deck.hidden = !current || askingWhich() || ("retracts" in deck.dataset && zones().every((zone) => zone.full));
  shortcuts?.replaceChildren(...(current && !deck.hidden ? offers() : []));
  form.classList.toggle("retracted", deck.hidden);
  form.classList.toggle("offering", Boolean(shortcuts?.firstChild));
  if (!current) return;
  for (const zone of zones()) zone.draw(zone === current);
  for (const [code, key] of keys) {
    const used = spent(code);
    if (key.ariaPressed !== String(used)) key.ariaPressed = key.classList.toggle("used", used);
  }
  markTakers();
}

// At the card played the keyboard is the answer. The server says which cards would take.
function markTakers() {
  const trying = form.classList.toggle("trying", current instanceof PlayZone);
  const said = trying && one("[data-takers]");
  const takers = said ? words(said.dataset.takers) : [];
  deck.classList.toggle("answering", Boolean(said));
  for (const [code, key] of keys) {
    if (key.classList.contains("takes") === takers.includes(code)) continue;
    if (key.classList.toggle("takes")) key.setAttribute("aria-describedby", said.id);
    else key.removeAttribute("aria-describedby");
  }
}

// The melds of the card just tapped, as far as the deck has the copies.
function offers() {
  const fits = (meld) =>
    meld.every((code) => holders(code).length + meld.filter((same) => same === code).length <= deck.dataset.copies);
  return (current.choices ?? []).filter(fits).map((meld) => {
    const button = element("button", { type: "button", value: meld.join(" ") });
    button.ariaLabel = meld.map((code) => keys.get(code).ariaLabel).join(", ");
    button.append(...meld.map((code) => face(code, "span")));
    return button;
  });
}

function onEdit(selector, edit) {
  on("click", selector, (button) => {
    const before = current;
    edit(button);
    if (current !== before) meansAnotherThing();
    changed(current.input);
    current.element.scrollIntoView({ block: "nearest" });
    if ("instant" in form.dataset && current.full) one("#save").click();
  });
}

onEdit(".deck[data-copies] .card", ({ value: code }) => {
  if (spent(code) && deck.dataset.spent) {
    // With four copies about, a dimmed key cannot say which one to take back.
    setTimeout(() => (one("#alert").textContent = deck.dataset.spent));
  } else if (spent(code) && current instanceof PlayZone && !current.cards.includes(code)) {
    // A slip while trying cards must not change the position.
    setTimeout(() => (one("#alert").textContent = current.element.dataset.faceUp));
  } else if (inDoubt(code)) {
    setTimeout(() => (one("#alert").textContent = current.element.dataset.layFirst));
  } else if (spent(code)) {
    current = holders(code).includes(current) ? current : holders(code).at(-1);
    current.remove(current.cards.lastIndexOf(code));
  } else {
    if (current.full && current.partner) moveOn();
    const refusal = current.add(code) ?? (current.asked && !offers().length && shortcuts.dataset.none);
    if (refusal) setTimeout(() => (one("#alert").textContent = refusal));
    else if (current.done) moveOn();
  }
});

onEdit("[data-melds] button", ({ value }) => {
  current.choose(value.split(" "));
  if (current.full) moveOn();
});

onEdit("[data-zone] > .cards > .card, .group > .card", (card) => {
  const zone = zoneOf(card);
  // Disputing what a card takes leaves the keyboard on the card played.
  current = zone.takes && named("play").cards.length ? named("play") : zone;
  current = zone.tap(zone.placeOf(card)) ?? current;
});

onEdit(".waits button", ({ value }) => (current = named("winning").choose(value)));

// The guard can be given as its sum, from a keyboard of numbers.
on("click", "[data-sums]", () => form.classList.toggle("summing"));
onEdit(".sums [value]", ({ value }) => {
  current = named("guard");
  current.input.value = value;
  form.classList.remove("summing");
  moveOn();
});

onEdit("[data-lay]", ({ dataset }) => {
  current = named("table");
  for (const code of words(dataset.lay)) if (!current.cards.includes(code)) current.add(code);
});

on("click", ".zone-name, [data-turn]", (button) => {
  current = named(button.dataset.turn) ?? zoneOf(button);
  if (button.dataset.turn) one(".zone-name", current.element).focus({ preventScroll: true });
  form.classList.remove("summing");
  draw();
});

onEdit(".suited .vacant", ({ value }) => {
  current.add(value);
  if (current.full) moveOn();
});

on("click", "[data-empty]", (button) => {
  for (const name of button.dataset.empty.split(" ")) {
    for (const input of all(`[name=${name}]`, form)) {
      if (input.matches("[type=radio], [type=checkbox]")) input.checked = !input.value;
      else input.value = name === "open" ? "true" : "";
    }
  }
  current = undefined;
  changed(form);
});

// Leaving reloads, so that the server respells whatever was typed.
on("click", "[data-typing]", () => {
  if (!one("[data-question]").classList.toggle("typing")) location.reload();
});

let onShow = zones();

// A choice may bring up a zone: it is the one to fill next, even if it lies under the keyboard.
function update(_, event) {
  const { target } = event;
  if (event.detail === "slip" || (event.detail === "marks" && (current?.done || !current?.cards.length) && !(current instanceof PlayZone))) current = undefined;
  const revealed = zones().find((zone) => !onShow.includes(zone));
  onShow = zones();
  const turning = revealed && byPlayer(event) && target.name !== "way";
  if (turning) current = revealed;
  draw();
  if (turning) revealed.element.scrollIntoView({ block: "nearest" });
}

if (deck) {
  on("input", "form", update);
  form.addEventListener("judged", () => {
    if (shortcuts && (deck.hidden || askingWhich())) draw();
    for (const zone of zones()) zone.draw(zone === current);
    markTakers();
    // A whole hand or large text pushes the verdict under the keyboard. A refused field has the better claim.
    const pushed = zones().some((zone) => zone.partner) || ((current instanceof PlayZone || current?.takes) && current.cards.length && !one("#large-styles").disabled);
    if (!current || !pushed || one("#alert").textContent) return;
    if (one("#result .verdict")) one("#result").scrollIntoView({ block: "nearest" });
    else if (current.cards.length) current.element.scrollIntoView({ block: "nearest" });
  });
  draw();
}
