// The database file and the cookies, in the browser's storage. Sites may share an origin.

const settled = (request, success) =>
  new Promise((done, fail) => {
    request[success] = () => done(request.result);
    request.onabort = request.onerror = (event) => fail(event.target.error);
  });

async function transaction(mode, use) {
  const opening = indexedDB.open(`referee ${self.registration.scope}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  const storage = await settled(opening, "onsuccess");
  try {
    const whole = storage.transaction("kept", mode, { durability: "strict" });
    const result = use(whole.objectStore("kept"));
    await settled(whole, "oncomplete");
    return result;
  } finally {
    storage.close();
  }
}

export const keep = (things) => transaction("readwrite", (store) => Object.entries(things).map(([name, thing]) => store.put(thing, name)));

export async function kept() {
  const [database, cookies] = await transaction("readonly", (store) => [store.get("database"), store.get("cookies")]);
  return { database: database.result, cookies: cookies.result };
}
