// Getting text and files out of the page and into it.

import { control, dialog, element } from "./dom.js";
import { remark, report, showProblem } from "./notices.js";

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

/**
 * @param {File} file
 * @param {(text: string) => unknown} use
 */
export function readFile(file, use) {
  if (file.size > LARGEST_FILE) showProblem(`“${file.name}” is over the limit of ${LARGEST_FILE >> 20} MB.`);
  else file.text().then(use, report);
}

/**
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(text: string) => unknown} use
 */
export function pickFiles(buttonId, inputId, use) {
  const input = control(inputId);
  control(buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) readFile(input.files[0], use);
    input.value = "";
  });
}
