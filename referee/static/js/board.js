// The scoreboard: large figures while the phone lies on its side, and no row half under the buttons.
import { all, on, one } from "./page.js";

const { classList } = document.documentElement;
const sideways = matchMedia("(orientation: landscape) and (max-height: 500px)");
let atHand = false;

function draw() {
  classList.toggle("across", sideways.matches && !atHand && Boolean(one(".scores")));
  const dock = one(".dock").getBoundingClientRect();
  for (const part of all(".rounds tr, #evening, .fold, #dealing, .chart")) {
    const { top, bottom, right } = part.getBoundingClientRect();
    part.classList.toggle("under-the-dock", !scrollY && top < dock.top && bottom > dock.top + 4 && right > dock.left + 10);
  }
}

function handle(wanted) {
  atHand = wanted;
  draw();
}

if (one(".board")) {
  on("click", "body", (_, { target }) => handle(!atHand || !target.closest(".score") || Boolean(target.closest(".button"))));
  addEventListener("keydown", () => handle(true));
  sideways.addEventListener("change", () => handle(false));
  for (const type of ["scroll", "resize", "load"]) addEventListener(type, draw);
  document.addEventListener("refreshed", draw);
  draw();
}
