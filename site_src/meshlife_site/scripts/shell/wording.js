// Numbers as the page writes them.

/** @param {number | null} count */
export const written = (count) => count?.toLocaleString("en") ?? "–";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${written(count)} ${noun}${count === 1 ? "" : "s"}`;
