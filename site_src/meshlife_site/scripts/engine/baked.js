import { bytesOf, decode } from "./values.js";

/**
 * What the engine worked out when the site was built. It is there before the engine has loaded.
 * @type {BakedExplorer & BakedClips & {collection: string, atlas: any, spaces?: Record<string, unknown>}}
 */
export const baked = decode(
  meshlife.baked.text,
  meshlife.baked.buffers.map((base64) => bytesOf(base64).buffer),
);
