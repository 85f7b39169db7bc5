// A link with data-file goes to the phone's share sheet, since a download may save nothing in an
// iPhone's home-screen app. Where the sheet will not have it, it is a download.
import { element, on, one } from "./page.js";

const made = new Map(); // files that wait for a tap, by address
const again = element("small", { textContent: one("#outbox").dataset.again });

const drawn = (url) =>
  new Promise((done, fail) => {
    const image = element("img", { src: `${url}?zone=${-new Date().getTimezoneOffset()}&at=${Date.now()}`, onerror: fail });
    image.onload = () => {
      const canvas = element("canvas", { width: image.width, height: image.height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      canvas.toBlob((png) => done(new File([png], "referee.png", { type: png.type })));
    };
  });

async function fetched(url) {
  const response = await fetch(url);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))?.[1];
  const content = await response.blob();
  return name && new File([content], name, { type: content.type.split(";")[0] });
}

function make({ id, href }) {
  if (!made.has(href)) made.set(href, (id === "picture" ? drawn : fetched)(href).catch(() => {}));
  return made.get(href);
}

function reset() {
  made.clear();
  again.remove();
  if (one("#picture")) make(one("#picture"));
}

async function hand(link) {
  const file = await make(link);
  const sheet = file && navigator.canShare?.({ files: [file] });
  // Safari opens its sheet only straight after a tap, so a slow file takes a second one.
  // eslint-disable-next-line compat/compat -- without it, a refusal ends in a download
  if (sheet && navigator.userActivation?.isActive === false) return link.append(again);
  reset();
  if (!file) return location.assign(link.href); // a page, which says why
  // Chromium may refuse a type only now.
  const refusal = sheet && (await navigator.share({ files: [file] }).catch((error) => error));
  if (refusal?.name === "AbortError") return;
  if (!sheet || refusal instanceof Error) element("a", { href: URL.createObjectURL(file), download: file.name }).click();
  link.dispatchEvent(new Event("handed", { bubbles: true }));
}

on("click", "[data-file]", (link, event) => {
  if (!isSecureContext && link.id !== "picture") return; // plain HTTP has no sheet
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  hand(link).finally(() => link.removeAttribute("aria-busy"));
});

reset();
document.addEventListener("refreshed", reset);
