// Runs the app on the phone. The build writes BUILD above this line.
/* global BUILD */
import { keep, kept } from "./keeping.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const { scope } = registration;
const OWN = `referee-files ${scope} ${BUILD.id}`; // a cache for each build, so that none needs another's
const DATABASE = "/data/referee.db";
const PATIENCE = 15_000; // with not one byte from the host
const news = new BroadcastChannel(scope);
const download = fetch.bind(self);
const instantiate = WebAssembly.instantiateStreaming;
let app; // Python, once it is awake
let broken; // why waking last failed, and when
let turn = Promise.resolve();

// Its message is one of the start page's failures, each of which has a sentence there.
class Failure extends Error {}
const failure = (error) => (error instanceof Failure ? error.message : "unable");

function refused(error) {
  throw new Failure(error?.name === "QuotaExceededError" ? "full" : "refused");
}

// Whatever was cached may be gone.
const cached = (url, cacheName) => caches.match(url, { cacheName }).catch(() => {});
const bytesOf = (response) => response?.arrayBuffer().catch(() => {});
const store = (url, response) => caches.open(OWN).then((own) => own.put(url, response));

async function genuine(bytes, integrity) {
  const hash = bytes && new Uint8Array(await crypto.subtle.digest("SHA-512", bytes));
  return hash && integrity === `sha512-${btoa(String.fromCharCode(...hash))}`;
}

async function fetched({ url, integrity }) {
  const waiting = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => waiting.abort(), PATIENCE);
  };
  const progress = new TransformStream({ transform: (chunk, onward) => (wait(), onward.enqueue(chunk)) });
  wait();
  const options = { cache: "no-store", signal: waiting.signal };
  // A redirect to a sign-in page on another host fails just as no network does.
  const response = await download(url, options).catch(() => download(url, { ...options, redirect: "manual" })).catch(() => {});
  const bytes = await bytesOf(response && new Response(response.body?.pipeThrough(progress)));
  clearTimeout(timer);
  if (await genuine(bytes, integrity)) return bytes;
  throw new Failure(!bytes ? "cut" : response.status < 400 || response.status === 511 ? "portal" : "gone");
}

// Parts are named by their content, so another build's copy saves a download.
async function part(wanted, unstored) {
  const own = await bytesOf(await cached(wanted.url, OWN));
  if (await genuine(own, wanted.integrity)) return own;
  const other = await bytesOf(await cached(wanted.url));
  const bytes = (await genuine(other, wanted.integrity)) ? other : await fetched(wanted);
  await store(wanted.url, new Response(bytes)).catch(unstored);
  return bytes;
}

async function gathered(installing) {
  const files = {};
  let done = 0;
  for (const [name, parts] of Object.entries(BUILD.files)) {
    files[name] = [];
    for (const wanted of parts) {
      files[name].push(await part(wanted, installing ? refused : console.error));
      if (installing) news.postMessage({ done: (done += wanted.size) / BUILD.size });
    }
  }
  return files;
}

function unpacked(parts) {
  // eslint-disable-next-line -- start.js turns away the browsers without it
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

// Pyodide fetches its own files, and would wait for ever for WebAssembly that the browser rejects.
const loaded = (files, options) =>
  new Promise((done, fail) => {
    self.fetch = async (url) => unpacked(files[String(url).split("/").pop()]);
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
    loadPyodide({ indexURL: scope, lockFileContents: BUILD.lock, ...options }).then(done, fail);
  });

async function python(files, { snapshot, toSnapshot }) {
  const pyodide = await loaded(files, {
    _makeSnapshot: toSnapshot,
    _loadSnapshot: snapshot && new Uint8Array(snapshot),
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      if (snapshot) module.growMemory(snapshot.byteLength); // it does not grow to fit by itself
      return module;
    },
  });
  pyodide.FS.writeFile("/app.zip", new Uint8Array(await unpacked(files["app.zip"]).arrayBuffer()));
  if (!snapshot) {
    pyodide.runPython(`
import sys, zipfile
with zipfile.ZipFile("/app.zip") as files:
    files.extractall("/app", [name for name in files.namelist() if name.startswith("referee/")])
sys.path[:0] = ["/app", "/app.zip"]
from referee.pocket.bridge import Bridge
bridge = Bridge(${JSON.stringify(scope)})`);
  }
  return pyodide;
}

async function opened(pyodide) {
  const bridge = pyodide.globals.get("bridge");
  const { database = new Uint8Array(), cookies = "{}" } = await kept().catch(refused);
  try {
    bridge.open(database, cookies);
  } catch (error) {
    if (error.type !== "Unusable") throw error;
    throw new Failure(error.message.includes("newer release") ? "newer" : "damaged", { cause: error });
  }
  return { pyodide, bridge, cookies };
}

// Snapshots are a private part of Pyodide, so whatever goes wrong with one, the source still starts.
async function started({ installing }) {
  const files = await gathered(installing);
  const passOver = (error) => (error instanceof Failure ? Promise.reject(error) : console.error(error));
  const snapshot = await bytesOf(await cached("snapshot", OWN));
  const restored = snapshot && (await python(files, { snapshot }).then(opened).catch(passOver));
  if (restored) return restored;
  const pyodide = await python(files, { toSnapshot: true }).catch(() => python(files, {}));
  const made = await Promise.resolve().then(() => pyodide.makeMemorySnapshot()).catch(console.error);
  const running = await opened(pyodide);
  if (made) await store("snapshot", new Response(made)).catch(console.error);
  return running;
}

// A trial on a copy of the database: if it cannot be migrated, the old build stays.
async function install() {
  const inUse = registration.active && (await caches.has(OWN).catch(() => false)); // the same build, published again
  try {
    await started({ installing: true });
  } catch (error) {
    console.error(error);
    const resumable = ["cut", "portal", "gone"].includes(failure(error));
    if (!resumable && !inUse) await caches.delete(OWN).catch(console.error);
    news.postMessage({ failure: failure(error) });
    throw error;
  }
}

async function tidy() {
  const names = await caches.keys();
  if (registration.installing || registration.waiting) return; // one of them is a newer build's
  for (const name of names) if (name.startsWith("referee-") && name.split(" ")[1] === scope && name !== OWN) await caches.delete(name);
}

async function wake() {
  const woken = await started({ installing: false });
  tidy().catch(console.error);
  return woken;
}

function ask(request, body, refusal = "") {
  const { pathname, search } = new URL(request.url);
  // The start page reloads the address that it stood in for, which must not then redirect to itself.
  const referer = request.mode === "navigate" && request.method === "GET" && request.referrer === request.url ? "" : request.referrer;
  const headers = { "accept-language": navigator.languages.join(), ...Object.fromEntries(request.headers), referer };
  const result = app.bridge.answer(JSON.stringify({ path: pathname + search, method: request.method, headers }), body, refusal);
  const [status, sent, content, changes, cookies] = result.toJs();
  result.destroy();
  return { changes, cookies, response: new Response(status === 204 ? null : content, { status, headers: JSON.parse(sent) }) };
}

// No answer leaves before what it changed is stored.
async function answer(request, asked) {
  const body = new Uint8Array(await request.arrayBuffer());
  const awake = request.url === `${scope}awake`;
  // What queued behind a failed waking, or follows from it, does not wait all over again.
  if (!app && broken && asked < broken.at + (awake ? 0 : 1000)) throw broken.error;
  app ??= await wake().catch((error) => {
    broken = { error, at: performance.now() };
    throw error;
  });
  if (awake) return new Response();
  const { changes, cookies, response } = ask(request, body);
  try {
    const database = changes !== app.changes && app.pyodide.FS.readFile(DATABASE);
    if (database || cookies !== app.cookies) await keep(database ? { database, cookies } : { cookies });
    Object.assign(app, { changes, cookies });
    return response;
  } catch (error) {
    // Back to what is stored, and the app refuses the request in its own words.
    const { pyodide } = app;
    app = undefined;
    app = await opened(pyodide);
    return ask(request, body, error?.name === "QuotaExceededError" ? "SQLITE_FULL" : "SQLITE_READONLY").response;
  }
}

function text(name, content = BUILD.texts[name]) {
  return new Response(content, { headers: { "Content-Type": `text/${name.endsWith(".js") ? "javascript" : "html"}; charset=utf-8` } });
}

function explained(request, error) {
  console.error(error);
  app = undefined;
  if (request.mode === "navigate") return text("index.html", BUILD.texts["index.html"].replace("<html", `<html data-failure="${failure(error)}"`));
  return request.url === `${scope}awake` ? new Response(failure(error), { status: 503 }) : Response.error();
}

const inTurn = (request, asked = performance.now()) =>
  (turn = turn.then(() => answer(request, asked)).catch((error) => explained(request, error)));

async function respond(request) {
  const { origin, pathname, search } = new URL(request.url);
  const name = (origin + pathname).slice(scope.length);
  if (name === "index.html") return Response.redirect(scope + search);
  if (Object.hasOwn(BUILD.texts, name)) return text(name);
  // At a launch the start page has something to show at once. The app's own links and forms just wait.
  const launch = request.mode === "navigate" && request.method === "GET" && !request.referrer.startsWith(scope);
  if (launch && !app) return text("index.html");
  if (!name.startsWith("static/") || request.mode === "navigate") return inTurn(request);
  const copy = await cached(request.url, OWN);
  const response = copy ?? (await inTurn(request));
  if (!copy && response.ok) store(request.url, response.clone()).catch(() => {});
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(tidy().catch(console.error).then(() => clients.claim())));
addEventListener("message", (event) => event.data === "take over" && event.waitUntil(skipWaiting()));
addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(respond(event.request)));
