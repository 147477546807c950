// Getting text and files out of the page and into it.

import { control, dialog, element } from "./dom.js";
import { remark, showProblem } from "./notices.js";

const LARGEST_FILE = 64 << 20;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {string} what names it to the visitor
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    remark(`${what} copied.`);
  } catch {
    control("copy-text").value = text;
    dialog("copy-dialog").showModal();
    control("copy-text").focus();
    control("copy-text").select();
  }
}

/** Says so if it is not. @param {File} file */
export function isSmallEnough(file) {
  if (file.size > LARGEST_FILE) showProblem(`“${file.name}” is over the limit of ${LARGEST_FILE >> 20} MB.`);
  return file.size <= LARGEST_FILE;
}

/** @param {Blob} file @returns {Promise<string>} */
export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice());
  });

/**
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => unknown} use
 */
export function pickFiles(buttonId, inputId, use) {
  const input = control(inputId);
  control(buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0] && isSmallEnough(input.files[0])) use(input.files[0]);
    input.value = "";
  });
}
