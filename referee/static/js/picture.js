// The result as a picture: through the phone's share sheet, or saved where there is none.
import { element, on, one } from "./page.js";

let drawn;

// Beforehand, since Safari opens its share sheet only straight after a tap.
function draw() {
  const link = one("#picture");
  drawn = link && new Promise((done, fail) => {
    const image = element("img", { src: `${link.href}?zone=${-new Date().getTimezoneOffset()}&at=${Date.now()}`, onerror: fail });
    image.onload = () => {
      const canvas = element("canvas", { width: image.width, height: image.height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      canvas.toBlob((png) => done(new File([png], "referee.png", { type: png.type })));
    };
  }).catch(() => {});
}

on("click", "#picture", async (link, event) => {
  event.preventDefault();
  const file = await drawn;
  if (!file) location.assign(link.href);
  else if (navigator.canShare?.({ files: [file] })) navigator.share({ files: [file] }).catch(() => {});
  else element("a", { href: URL.createObjectURL(file), download: file.name }).click();
});

draw();
document.addEventListener("refreshed", draw);
