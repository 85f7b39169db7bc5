// An entry stays on the phone until the server has answered it. Its id makes resending safe.
import { discard, keepOvertaken } from "./draft.js";
import { refresh } from "./live.js";
import { all, element, on, one, request, storage } from "./page.js";

const WORTH_RETRYING = [502, 503, 504, 507];
const box = one("#outbox");
const sending = new Set();

const parcels = () =>
  Object.keys(storage)
    .filter((name) => name.startsWith("outbox:"))
    .map((name) => JSON.parse(storage[name]));
const keep = (parcel) => (storage[`outbox:${parcel.entry.id}`] = JSON.stringify(parcel));
const drop = (parcel) => delete storage[`outbox:${parcel.entry.id}`];
const busy = () => document.body.classList.contains("sending");
const waiting = (form) => parcels().some(({ api, refused }) => api === form.dataset.api && !refused);

// The form that a parcel came from, if that is still what the phone shows.
const origin = (parcel) =>
  new URL(parcel.page).pathname === location.pathname &&
  all("[data-api]").find((form) => form.elements.version.value === parcel.begun);

function notice(parcel) {
  const text = element("span", {}, parcel.refused ?? parcel.delayed);
  if (!parcel.refused) return element("p", { className: "notice waiting" }, text);
  const button = (label, then) =>
    element("button", { className: "button", onclick: () => drop(parcel) && then() }, label);
  const open = button(box.dataset.open, () => location.assign(parcel.page));
  return element("p", { className: "notice bad" }, text, open, button(box.dataset.discard, draw));
}

function draw() {
  const notices = parcels().filter((parcel) => parcel.refused || parcel.delayed).map(notice);
  const words = notices.map((shown) => shown.textContent).join("");
  if (words !== box.textContent) box.replaceChildren(...notices);
  for (const form of all("[data-api]")) form.toggleAttribute("inert", waiting(form) && !busy());
}

async function send(parcel) {
  if (sending.has(parcel.entry.id)) return;
  sending.add(parcel.entry.id);
  const form = origin(parcel);
  let response, error;
  try {
    response = await request(parcel.api, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang },
      body: JSON.stringify(parcel.entry),
    });
    ({ error } = await response.json());
  } catch {
    response = undefined;
  }
  if (!response || WORTH_RETRYING.includes(response.status)) {
    keep({ ...parcel, delayed: `${error?.message ?? ""} ${box.dataset.waiting}`.trim() });
  } else if (response.ok) {
    drop(parcel);
    discard(parcel);
    if (form && parcel.next !== location.pathname + location.search) return location.replace(parcel.next);
    if (one("[data-live]")) await refresh().catch(() => {});
  } else if (form) {
    drop(parcel);
    await showRefusal(form, error);
  } else {
    keep({ ...parcel, refused: error.message });
  }
  sending.delete(parcel.entry.id);
  document.body.classList.remove("sending");
  draw();
}

// Having seen what changed, the player may save again on top of it. A reload warns afresh.
async function showRefusal(form, error) {
  form.dataset.seen = error.version ?? form.dataset.seen ?? "";
  if (error.version !== undefined) {
    keepOvertaken();
    await refresh().catch(() => {});
  }
  one("#alert").textContent = error.message;
  all("[name]", form).find((input) => input.name === error.field && input.offsetParent)?.scrollIntoView({ block: "center" });
}

on("input", "form", () => (one("#alert").textContent = ""));

on("submit", "[data-api]", (form, event) => {
  event.preventDefault();
  if (event.submitter?.name === "preview" || waiting(form) || busy()) return;
  const values = new FormData(form);
  if (event.submitter?.name) values.append(event.submitter.name, event.submitter.value);
  values.delete("csrf_token");
  const entry = {};
  for (const name of values.keys()) {
    entry[name] = values.getAll(name).length > 1 ? values.getAll(name) : values.get(name);
  }
  const parcel = { ...form.dataset, entry, begun: entry.version, page: location.href };
  entry.version = form.dataset.seen || entry.version;
  // A button such as Undo may be tapped again before its page has been refreshed.
  if (!form.dataset.question) entry.id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  one("#alert").textContent = "";
  keep(parcel);
  document.body.classList.add("sending");
  send(parcel);
});

function flush() {
  parcels().filter((parcel) => !parcel.refused).forEach(send);
  draw();
}

flush();
setInterval(flush, 1500);
addEventListener("online", flush);
document.addEventListener("refreshed", draw);
