/** @param {import("../engine/client.js").Engine} _engine */
export function setUpAtlas(_engine) {}
