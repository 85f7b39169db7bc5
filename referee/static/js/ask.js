// Fetches the verdict on the form as it stands, or as a tap that has begun will leave it.
import { address, form } from "./draft.js";
import { all, on, parse, request } from "./page.js";

const LONGEST_TAP_MILLISECONDS = 1000;
let ahead;
let landing;

async function fetchVerdict(url) {
  const response = await request(url, { headers: { "X-Fragment": "1" } });
  return { response, fresh: parse(await response.text()) };
}

export function ask() {
  const [url, asked] = [address(), ahead];
  ahead = undefined;
  return asked?.url === url && Date.now() < asked.until ? asked.answer : fetchVerdict(url);
}

const remembered = () => form.dataset.remembered?.split(" ").map((name) => form.elements[name].value).join();

// A finger that has lifted already is better served at once, so its lifting goes first.
export function onLanding(selector, handle) {
  on("pointerdown", selector, (part) => {
    clearTimeout(landing);
    if (form?.dataset.question) landing = setTimeout(handle, 0, part);
  });
}

addEventListener("pointerup", () => clearTimeout(landing));

// Tries an edit and takes it back, so that its verdict is here when the finger lifts.
export function askAhead(edit) {
  const inputs = all("input", form).map((input) => [input, input.value, input.checked]);
  const before = remembered();
  edit();
  // The touch may become a scroll, so the server must not hear of a new guard yet.
  if (remembered() === before) {
    const url = address();
    ahead = { url, answer: fetchVerdict(url), until: Date.now() + LONGEST_TAP_MILLISECONDS };
    ahead.answer.catch(() => {}); // whoever asks for it will report the failure
  }
  for (const [input, value, checked] of inputs) {
    if (input.value !== value) input.value = value;
    if (input.checked !== checked) input.checked = checked;
  }
}
