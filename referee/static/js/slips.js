// A slip is one entry on its way from a form into a match, and all that the phone keeps of it.
//
//   draft ──save──▶ waiting ──accepted──▶ gone
//     ▲                │ refused
//     └─────edit─── refused ──discard──▶ gone
//
// Its `id` makes sending it again safe. Its `after` ties it to one deal: the server refuses it
// once that deal has moved on, and no form takes up a slip that has another `after`.
import { storage } from "./page.js";

const MAY_BECOME = {
  gone: ["draft", "waiting"],
  draft: ["draft", "waiting", "gone"],
  waiting: ["waiting", "refused", "gone"],
  refused: ["draft", "waiting", "gone"],
};

export const find = (id) => JSON.parse(storage.get(`slip:${id}`) ?? "null");
export const field = (slip, name) => new URLSearchParams(slip.values).get(name);

export const slips = () =>
  storage.names()
    .filter((name) => name.startsWith("slip:"))
    .map((name) => JSON.parse(storage.get(name)))
    .sort((one, other) => one.at - other.at);

// Any other step comes from a tab that is behind, and is ignored.
export function become(state, slip) {
  if (!MAY_BECOME[find(slip.id)?.state ?? "gone"].includes(state)) return;
  if (state === "gone") storage.remove(`slip:${slip.id}`);
  else storage.set(`slip:${slip.id}`, JSON.stringify({ ...slip, state }));
}

export const nextPlace = () => Math.max(Date.now(), ...slips().map(({ at }) => at + 1));

// Format 1 kept entries, drafts and overtaken drafts apart.
export function takeOverFormat1(root) {
  for (const name of storage.names()) {
    const [, kind, rest] = name.match(/^(outbox|draft|overtaken):(.*)/) ?? [];
    if (kind === "outbox") {
      const { api, entry, page, question, refused } = JSON.parse(storage.get(name));
      const values = Object.entries(entry).flatMap(([key, value]) => [value].flat().map((each) => [key, each]));
      const slip = { id: entry.id, api, page: new URL(page).pathname, form: !!question, why: refused, at: nextPlace() };
      storage.set(`slip:${entry.id}`, JSON.stringify({ ...slip, values: String(new URLSearchParams(values)), state: refused ? "refused" : "waiting" }));
    } else if (kind) {
      const [, key, round] = rest.match(/^(\w+)\/(?:amend-(\d+))?/) ?? [];
      const page = key ? `${root}m/${key}/score${round ? `/${round}` : ""}` : rest;
      become("draft", { id: name, page, form: true, values: storage.get(name), at: nextPlace() });
    }
    if (kind) storage.remove(name);
  }
}
