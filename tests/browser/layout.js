() => {
  const faults = [], lines = [], range = new Range(), texts = document.createTreeWalker(document.body, 4);
  const cross = (one, other, slack) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > slack &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > slack;
  const ink = ({ left, right, top, bottom, height }) =>
    ({ left, right, top: top + height / 4, bottom: bottom - height / 4 });
  const around = (part) => (part ? [part, ...around(part.parentElement)] : []);
  const boxed = "body, .button, .chip, .panel, .paper, .score, #result, label, td, th, .row > *, header";
  scrollTo(0, 1e6);
  while (texts.nextNode()) {
    const text = texts.currentNode, part = text.parentElement, words = text.data.trim().slice(0, 40);
    if (!words || !part.checkVisibility({ visibilityProperty: true }) || part.closest(".card")) continue;
    const boxes = around(part).map((box) => [box, getComputedStyle(box)]);
    if (boxes.some(([, style]) => style.clipPath.startsWith("inset(50%"))) continue; // for screen readers
    range.selectNode(text);
    const rects = [...range.getClientRects()].filter(({ width }) => width > 1).map(ink);
    lines.push(...rects.map((rect) => ({ rect, part, words, text })));
    const whole = rects.length > 1 && !words.startsWith("http") ? text.data : "";
    for (const word of whole.matchAll(/[\p{Script=Latin}\p{M}\d]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = [...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top);
      if (Math.max(...tops) - Math.min(...tops) > 6) faults.push(`broken: ${word[0]}`);
    }
    const scrolls = boxes.findIndex(([, style]) => style.overflowX === "auto");
    for (const [box, style] of scrolls < 0 ? boxes : boxes.slice(0, scrolls)) {
      if (style.display === "contents" || (style.overflowX === "visible" && !box.matches(boxed))) continue;
      const edge = box.getBoundingClientRect();
      const out = ({ left, right, top, bottom }) =>
        Math.max(edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom) > 1.5;
      if (!(box.matches(".chip") && part.closest("em")) && rects.some(out)) faults.push(`clipped: ${words}`);
    }
  }
  const covers = [...document.querySelectorAll(".dock, .chip")].filter((each) => each.checkVisibility());
  const floats = ({ part }) => part.closest("header, .notices");
  lines.forEach((line, at) => {
    for (const other of lines.slice(at + 1)) {
      const apart = other.text === line.text || floats(line) !== floats(other);
      if (!apart && cross(line.rect, other.rect, 2)) faults.push(`overlap: ${line.words} / ${other.words}`);
    }
    for (const cover of covers) {
      const hides = !cover.contains(line.part) && cross(line.rect, cover.getBoundingClientRect(), 2);
      if (hides && !floats(line)) faults.push(`hidden: ${line.words}`);
    }
  });
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("too wide");
  if (document.querySelectorAll(".menu nav :is(a, button):not([hidden])").length > 7) faults.push("long menu");
  scrollTo(0, 0);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const across = document.documentElement.matches(".across") && innerWidth > innerHeight;
  const dock = shown(".dock")[0]?.getBoundingClientRect();
  for (const part of shown(across ? ".total" : ".dock .main, .scores .score:not(.away) .total")) {
    const box = part.getBoundingClientRect(), covered = !across && !part.closest(".dock") && cross(box, dock, 2);
    if (covered || box.bottom > innerHeight + 1) faults.push(`out of sight: ${part.textContent.trim().slice(0, 40)}`);
  }
  if (innerHeight > innerWidth && dock?.top < innerHeight * 0.4) faults.push("no room above the dock");
  for (const tabs of shown(".tabs > div, .link-tabs")) {
    const tops = [...tabs.children].filter((tab) => tab.checkVisibility()).map((tab) => tab.offsetTop);
    if (new Set(tops).size > 1) faults.push("tabs on two lines");
  }
  return [...new Set(faults)];
}
