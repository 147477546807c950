// Turns what `meshlife.page.bridge.encode` wrote back into values.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * @param {string} text JSON, in which `{$buffer, type}` stands for a typed array
 * @param {ArrayBuffer[]} buffers
 * @returns {any}
 */
export function decode(text, buffers) {
  // A walk afterwards is many times faster than a reviver, which is called for every number.
  const revive = (/** @type {any} */ value) => {
    if (Object.hasOwn(value, "$buffer")) {
      const Type = ARRAY_TYPES[/** @type {keyof typeof ARRAY_TYPES} */ (value.type)];
      return new Type(buffers[value.$buffer]);
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof value[key] === "object" && value[key] !== null) value[key] = revive(value[key]);
    }
    return value;
  };
  const value = JSON.parse(text);
  return buffers.length > 0 ? revive(value) : value;
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
