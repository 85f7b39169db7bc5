// Pass it on shows an evening's codes in turn. Take over reads them, and the app judges each.
const MILLISECONDS = { toShow: 550, betweenLooks: 60, toDecode: 150 };
const WIDEST_FRAME = 1280;
const one = (selector, within = document) => within.querySelector(selector);
const form = one("#taking");
let accepted, seen;

function showTheNext() {
  const shown = one(".codes > :not([hidden])");
  if (!shown) return;
  shown.hidden = true;
  (shown.nextElementSibling ?? shown.parentNode.firstElementChild).hidden = false;
}

async function offer(code) {
  const body = new URLSearchParams(new FormData(form));
  for (const each of [...accepted, code]) body.append("code", each);
  const response = await fetch(form.action, { method: "POST", body, headers: { "X-Fragment": "1" } });
  if (response.status === 204) return new Promise(() => location.replace(response.headers.get("Location")));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  one("#alert").textContent = one("#alert", fresh).textContent || (one(".verdict", fresh)?.textContent ?? "");
  if (!response.ok) return;
  accepted.push(code);
  one("#progress").replaceChildren(...one("#progress", fresh).childNodes);
}

function codeIn(video, context, decode) {
  const scale = Math.min(1, WIDEST_FRAME / video.videoWidth);
  const { width, height } = Object.assign(context.canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
  try {
    context.drawImage(video, 0, 0, width, height);
    return decode(context.getImageData(0, 0, width, height), { effort: Infinity, timeLimit: MILLISECONDS.toDecode });
  } catch {
    return undefined; // there is none in this frame
  }
}

async function scan(button) {
  const video = one("video");
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: WIDEST_FRAME } });
    video.hidden = false;
    await video.play();
  } catch {
    one("#alert").textContent = form.dataset.noCamera;
    return;
  }
  one("#alert").textContent = "";
  [accepted, seen] = [[], new Set()];
  Object.assign(button, { textContent: button.dataset.again, className: "button", onclick: () => location.reload() });
  const { default: decode } = await import("./qr/decode.js");
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  for (;;) {
    const code = codeIn(video, context, decode);
    if (code && !seen.has(code)) await offer(code).then(() => seen.add(code), console.error);
    await new Promise((done) => setTimeout(done, MILLISECONDS.betweenLooks));
  }
}

if (form) one("#scan").onclick = ({ currentTarget }) => scan(currentTarget);
else setInterval(showTheNext, MILLISECONDS.toShow);
