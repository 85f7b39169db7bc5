// Fills slips from forms, sends them in order, and says what has not gone through.
import { fill, form, keepInAddress, path } from "./form.js";
import { refresh } from "./live.js";
import { all, byPlayer, element, leave, on, one, request } from "./page.js";
import { become, field, find, nextPlace, slips, takeOverFormat1 } from "./slips.js";

const WORTH_RETRYING = [502, 503, 504, 507];
const box = one("#outbox");
const say = box.dataset;
const drafting = form && "draft" in form.dataset;
const sources = new Map(); // the form that each slip was saved from, on this page
const sending = new Set();

const ownId = () => form?.dataset.api && form.elements.id.value;
const waitingFor = (api) => slips().filter((slip) => slip.state === "waiting" && slip.api === api);
const discard = (unwanted) => slips().filter((slip) => slip.state !== "waiting" && unwanted(slip)).forEach((slip) => become("gone", slip));

function valuesOf(source) {
  const values = new URLSearchParams(new FormData(source));
  values.delete("csrf_token");
  return values;
}

const keepDraft = () => become("draft", slipOf(form, valuesOf(form)));

function slipOf(source, values, label = source.dataset.label) {
  const [id, { api }] = [values.get("id"), source.dataset];
  return { id, api, page: path, form: source === form, label: `${say.match} · ${label}`, values: String(values), at: find(id)?.at ?? nextPlace() };
}

// Cards and marks may queue behind their own kind. Anything else would be entered blind.
function mustWait(source) {
  const ahead = waitingFor(source.dataset.api);
  if (source === form) return ahead.some((slip) => slip.form);
  return ahead.some((slip) => !("queues" in source.dataset) || field(slip, "type") !== source.elements.type.value);
}

function notice(slip) {
  if (slip.state === "waiting") {
    const labels = waitingFor(slip.api).map(({ label }) => label?.split(" · ").pop());
    return element("p", { className: "notice waiting" }, element("span", {}, `${slip.why} `, element("b", {}, labels.filter(Boolean).join(", "))));
  }
  const gone = () => (become("gone", slip), draw());
  const open = element("a", { className: "button", href: `${slip.page}?id=${encodeURIComponent(slip.id)}` }, say.open);
  const unsaved = say.entries && slip.api && slip.api !== say.entries ? say.elsewhere : say.unsaved;
  const text = element("span", {}, element("b", {}, [unsaved, slip.label].filter(Boolean).join(say.colon)), slip.why ? `${say.stop} ${slip.why}` : "");
  const buttons = [slip.form ? open : "", element("button", { type: "button", className: "button", onclick: gone }, say.discard)];
  return element("p", { className: slip.why ? "notice bad" : "notice" }, text, ...buttons);
}

function draw() {
  const unsaved = slips().filter(({ id, state, page }) => id !== ownId() && (state === "refused" || (state === "draft" && page === path)));
  const delayed = slips().find(({ state, why }) => state === "waiting" && why);
  const notices = [delayed, ...unsaved].filter(Boolean).map(notice);
  if (notices.map((shown) => shown.textContent).join("") !== box.textContent) box.replaceChildren(...notices);
  for (const source of all("[data-api]")) source.classList.toggle("locked", mustWait(source));
}

async function post(slip) {
  const values = new URLSearchParams(slip.values);
  const entry = [...values.keys()].map((name) => [name, values.getAll(name).length > 1 ? values.getAll(name) : values.get(name)]);
  const headers = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
  try {
    const response = await request(slip.api, { method: "POST", headers, body: JSON.stringify(Object.fromEntries(entry)) });
    const { error } = await response.json();
    return { error, later: WORTH_RETRYING.includes(response.status) };
  } catch {
    return { later: true };
  }
}

async function accepted(slip, source) {
  const here = slip.id === ownId();
  if (slip.form) discard(({ page }) => page === slip.page); // this deal has its score now
  const next = source?.dataset.next ?? (here ? `${path}?id=${encodeURIComponent(slip.id)}` : location.pathname);
  if (next === location.pathname) {
    // Until the page shows this entry, the next card must follow it and Undo must wait.
    for (const chain of all("[data-queues=chain]")) if (field(slip, "type") === chain.elements.type.value) chain.elements.after.value = slip.id;
    await refresh().catch(() => {});
  }
  become("gone", slip);
  if (next !== location.pathname) await leave(next);
}

async function refused(slip, source, error) {
  become("refused", { ...slip, why: error.message });
  // The player has now been told, so the next tap means a second one.
  if (error.code === "already_noted" && source) for (const { name } of all("[name^=seen_]", source)) all(`[name=${name}]`).forEach((seen) => seen.remove());
  if (error.code === "choose_capture" && source) {
    const choice = new URLSearchParams({ choose: true, id: slip.id, play: field(slip, "play"), after: field(slip, "after") });
    become("draft", { ...slip, page: source.dataset.choose, passing: true });
    await leave(`${source.dataset.choose}?${choice}`);
  } else if (slip.id === ownId() && error.code !== "outdated") {
    become(drafting ? "draft" : "gone", { ...slip, why: undefined });
    if (error.code === "unusual_total") one("[name=warned]").value = new URLSearchParams(slip.values).getAll("points").join(" ");
    else if (error.code !== "won_earlier") one("#alert").textContent = error.message; // the form itself tells of those two
    all("[name]", form).find((input) => input.name === error.field && input.offsetParent)?.scrollIntoView({ block: "center" });
  } else if (source && !slip.form && !slip.why && field(slip, "after").startsWith("#")) {
    become("gone", slip); // a single tap, refused at once and in sight
    one("#alert").textContent = error.message;
  }
  await refresh().catch(() => {});
}

// The first in line, unless it follows a play whose capture is still to be chosen.
const nextFor = (api) => waitingFor(api).slice(0, 1).find((slip) => find(field(slip, "after"))?.state !== "draft");

async function send(api) {
  if (sending.has(api)) return;
  sending.add(api);
  for (let slip; (slip = nextFor(api)); draw()) {
    const { error, later } = await post(slip);
    if (later) {
      if (find(slip.id)?.state === "waiting") become("waiting", { ...slip, why: error?.message ?? say.waiting });
      break;
    }
    await (error ? refused : accepted)(slip, sources.get(slip.id), error);
  }
  sending.delete(api);
  draw();
}

function flush() {
  draw();
  for (const { api, state } of slips()) if (state === "waiting") send(api);
}

on("submit", "[data-api]", (source, event) => {
  event.preventDefault();
  const { submitter } = event;
  if (submitter?.name === "preview" || mustWait(source)) return;
  const values = valuesOf(source);
  if (submitter?.name) values.set(submitter.name, submitter.value);
  if (source !== form) values.set("id", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  if (source.dataset.queues === "chain") values.set("after", waitingFor(source.dataset.api).at(-1)?.id ?? values.get("after"));
  if (source.dataset.queues === "count") values.set("in_line", waitingFor(source.dataset.api).filter((slip) => slip.label?.endsWith(source.dataset.label)).length);
  discard((slip) => !slip.form && slip.api === source.dataset.api && slip.id !== values.get("id")); // tapped afresh
  one("#alert").textContent = "";
  sources.set(values.get("id"), source);
  if (source === form) keepInAddress();
  become("waiting", slipOf(source, values, source.dataset.label ?? submitter?.ariaLabel ?? submitter?.textContent));
  flush();
});

on("input", "form", (_, event) => {
  if (!byPlayer(event)) return;
  one("#alert").textContent = "";
  if (drafting) keepDraft();
});
form?.addEventListener("judged", () => drafting && find(ownId())?.state === "draft" && keepDraft());

on("click", "[data-clear]", (button) => {
  discard(({ id }) => id === ownId());
  leave(button.dataset.clear || path);
});

// A form takes up the slip that was begun for this very deal, or the one that the player opened.
function resume() {
  const asked = find(new URLSearchParams(location.search).get("id"));
  const begun = slips().find((slip) => slip.page === path && field(slip, "after") === form.elements.after.value);
  const slip = asked ?? (location.search || !drafting ? undefined : begun);
  if (!slip || slip.passing) return;
  const values = new URLSearchParams(slip.values);
  values.set("id", slip.id);
  if (!values.has("after")) values.set("after", "#"); // from format 1: the player must say which deal
  fill(values);
  one("#resumed")?.toggleAttribute("hidden", slip.state === "waiting");
}

takeOverFormat1(say.root);
discard((slip) => slip.passing && slip.page !== path);
if (drafting) history.scrollRestoration = "manual"; // a draft's return is announced at the top
if (form?.dataset.api) resume();
flush();
setInterval(flush, 1500);
addEventListener("online", flush);
document.addEventListener("refreshed", draw);
