// Hands the tests what a real page would use.

import { baked } from "./engine/baked.js";
import { Engine } from "./engine/client.js";

const heard = { progress: [], failures: [] };
const engine = new Engine({
  onProgress: (fraction) => heard.progress.push(fraction),
  onFailure: (message) => heard.failures.push(message),
});

// Made before the engine is ready.
const dropped = new AbortController();
const early = Promise.allSettled([
  engine.call("note", { text: "first" }),
  engine.call("note", { text: "dropped" }, { signal: dropped.signal }),
  engine.call("note", { text: "second" }),
]).then((calls) => calls.map((call) => call.value ?? call.reason.name));
dropped.abort();

Object.assign(window, { baked, engine, heard, early });
