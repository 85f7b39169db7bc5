// In every page of the pocket edition. Browsers stop an idle worker, so a page in use keeps it busy.
const awake = new URL("awake", import.meta.url);
const nudge = () => document.hidden || fetch(awake).catch(() => {});

setInterval(nudge, 10_000);
document.addEventListener("visibilitychange", nudge);
navigator.storage?.persist?.();

addEventListener("beforeinstallprompt", (offer) => {
  Object.assign(document.querySelector("#install"), { hidden: false, onclick: () => offer.prompt() });
});
