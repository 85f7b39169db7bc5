// In every page of the pocket edition.
const scope = new URL("./", import.meta.url).href;

// A shared link carries its address in the fragment, since a static host knows only the folder.
function followLink() {
  if (location.origin + location.pathname !== scope || !location.hash.startsWith("#/")) return;
  const { href } = new URL(`.${location.hash.slice(1)}`, scope);
  if (href.startsWith(scope)) location.replace(href);
}

async function offerUpdates() {
  const registration = await navigator.serviceWorker.ready;
  const notice = document.querySelector("#update");
  const button = notice.querySelector("button");
  const look = () => {
    if (registration.waiting) notice.hidden = false;
    registration.installing?.addEventListener("statechange", look);
  };
  registration.addEventListener("updatefound", look);
  look();
  // A half-entered deal is in its slip, which the page takes up again.
  button.onclick = () => {
    if (!registration.waiting) return location.reload(); // another tab has taken it
    button.disabled = true;
    window.fetch = () => new Promise(() => {}); // the old worker gives way only once it is idle
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
    setTimeout(() => location.reload(), 40_000); // another tab may keep the old one busy
  };
}

try {
  localStorage.setItem(`language ${scope}`, document.documentElement.lang); // for the first screen
} catch {
  // It then speaks the phone's language.
}
if (navigator.standalone === false) document.querySelector("#in-safari")?.removeAttribute("hidden");

followLink();
addEventListener("hashchange", followLink);
offerUpdates();

// Browsers stop an idle worker, so a page in use keeps it busy.
const nudge = () => document.hidden || fetch(`${scope}awake`).catch(() => {});

setInterval(nudge, 10_000);
document.addEventListener("visibilitychange", nudge);
navigator.storage?.persist?.();

addEventListener("beforeinstallprompt", (offer) => {
  Object.assign(document.querySelector("#install") ?? {}, { hidden: false, onclick: () => offer.prompt() });
});
