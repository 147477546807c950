// Getting text and files out of the page and into it.

import { control, dialog, element, onClick } from "./dom.js";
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
  // A sandbox drops a download without a sign that the page can see.
  if (window !== top && origin === "null")
    remark(
      "If no file was saved, the page round this frame forbids downloads. Open this page in a tab of its own.",
    );
}

/**
 * Copies a text, or shows it to be copied by hand if the browser refuses.
 * Call this during the click or key press, before any await: WebKit refuses the clipboard afterwards.
 * @param {string | Promise<string>} text if the promise fails, the reason is shown and the clipboard left alone
 * @param {string} what names it to the visitor
 */
export async function copy(text, what) {
  const [made, written] = await Promise.allSettled([text, writeClipboard(text)]);
  if (made.status === "rejected") return report(made.reason);
  if (written.status === "fulfilled") return remark(`${what} copied.`);
  control("copy-text").value = made.value;
  dialog("copy-dialog").showModal();
  control("copy-text").focus();
  control("copy-text").select();
}

/** @param {string | Promise<string>} text */
async function writeClipboard(text) {
  // Firefox before 127 has no ClipboardItem, and does not mind the wait.
  if (typeof text === "string" || !globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  // Where the browser refuses at once, nothing else waits for this.
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Whether a file is within the limit. If not, the visitor is told so. @param {File} file */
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
 * Makes a button open a file input, and passes on the file that is chosen.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => unknown} use
 */
export function pickFiles(buttonId, inputId, use) {
  const input = control(inputId);
  onClick(buttonId, () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0] && isSmallEnough(input.files[0])) use(input.files[0]);
    input.value = "";
  });
}
