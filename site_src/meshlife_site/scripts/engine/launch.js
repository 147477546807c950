// Starts the worker and feeds it the runtime. The build puts this script in the page's head, so Python
// starts while the page's other files are still on their way.

import { crashed, missing, UNSUPPORTED } from "./failures.js";

/** @returns {Launch} */
function launch() {
  const { port1: port, port2: workerPort } = new MessageChannel();
  const stopping = new AbortController();
  const failure = new Promise((fail) => {
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return fail(UNSUPPORTED);
    // Pyodide needs a module worker, and from file:// one can start only from a data URL.
    const source = encodeURIComponent(`${WORKER_SOURCE}//# sourceURL=worker.js`);
    const worker = new Worker(`data:text/javascript,${source}`, { type: "module", name: "meshlife" });
    stopping.signal.onabort = () => worker.terminate();
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ? crashed(event.message) : UNSUPPORTED);
    };
    worker.postMessage(meshlife.parts, [workerPort]);
    for (const part of meshlife.parts) {
      feed(worker, part, stopping.signal).catch(() => fail(missing(part.name)));
    }
  }).catch(() => UNSUPPORTED);
  return { port, failure, stop: () => stopping.abort() };
}

/**
 * @param {Worker} worker
 * @param {RuntimePart} part
 * @param {AbortSignal} signal
 */
async function feed(worker, { name, url, pieces }, signal) {
  let chunks;
  if (url === null) chunks = fromElements(pieces);
  else if (location.protocol === "file:") chunks = fromScripts(pieces);
  else chunks = fromHost(url, signal);
  for await (const chunk of chunks) worker.postMessage({ name, chunk });
  worker.postMessage({ name, chunk: null });
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function* fromHost(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

/**
 * A page on file:// may not fetch, but it may run scripts. Each leaves its text on its own element.
 * @param {string[]} urls
 */
async function* fromScripts(urls) {
  /** @type {Promise<string | undefined>[]} */
  const loading = urls.map(
    (src) =>
      new Promise((resolve) => {
        /** @type {HTMLScriptElement & {piece?: string}} */
        const script = Object.assign(document.createElement("script"), { src });
        script.onload = script.onerror = () => {
          script.remove();
          resolve(script.piece);
        };
        document.head.append(script);
      }),
  );
  for await (const piece of loading) yield present(piece);
}

/** @param {string[]} ids */
async function* fromElements(ids) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  for (const id of ids) {
    yield present(document.getElementById(id)?.textContent);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** @param {string | null | undefined} piece */
function present(piece) {
  if (!piece) throw new Error("A piece is missing.");
  return piece;
}

const first = launch();
meshlife.launch = () => {
  meshlife.launch = launch;
  return first;
};
