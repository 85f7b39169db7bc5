// The pocket edition's History offers a backup when storage is not promised, or one is due.
import { all, on, one, storage } from "./page.js";

const MANY = 10;
const NAME = `backup ${one("#outbox").dataset.root}`; // sites may share an origin
const count = Number(one("#backup").dataset.count);
const unsaved = new Set(all("[href*='part=']")); // where one file cannot hold it all
let promised = true;

function show() {
  const due = count - Number(storage.get(NAME)) >= MANY;
  one("#backup").hidden = promised && !due;
  one("#backup-unpromised").hidden = due;
  one("#backup-due").hidden = one("#backup-later").hidden = !due;
}

function countFromHere() {
  storage.set(NAME, String(count));
  show();
}

if (count < Number(storage.get(NAME))) countFromHere(); // some have been deleted
on("click", "#backup-later", countFromHere);
on("handed", "[href*='/history/export']", (link) => {
  unsaved.delete(link);
  if (!unsaved.size) countFromHere();
});
show();
Promise.resolve(navigator.storage?.persist?.())
  .catch(() => false)
  .then((answer) => {
    promised = Boolean(answer);
    show();
  });
