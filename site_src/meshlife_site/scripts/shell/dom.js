// Finding and making elements.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** An input, select or button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll(selector)),
];

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Makes the second click of a double click do nothing. This suits a button whose meaning changes when it is pressed.
 * @param {HTMLElement} button
 */
export function ignoreSecondClick(button) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  button.addEventListener("click", ignore, { capture: true });
}

/**
 * Reports each new value of a control, or of a group of radio buttons.
 * @param {string} id
 * @param {(value: string) => unknown} action
 */
export const onChange = (id, action) =>
  byId(id).addEventListener("change", (event) =>
    action(/** @type {HTMLInputElement} */ (event.target).value),
  );

/**
 * Reports the element of a list that has the pointer or the focus, and null when that leaves the list.
 * @param {HTMLElement} list
 * @param {(target: Element | null) => unknown} action
 */
export function onPointedAt(list, action) {
  for (const name of ["pointermove", "focusin"])
    list.addEventListener(name, ({ target }) => action(/** @type {Element} */ (target)));
  for (const name of ["pointerleave", "focusout"]) list.addEventListener(name, () => action(null));
}

/**
 * Checks the radio button that has a value.
 * @param {string} id of a group of radio buttons
 * @param {string} value
 */
export function choose(id, value) {
  for (const radio of all("input", byId(id))) radio.checked = radio.value === value;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {(Node | string)[]} children strings stay text
 */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const shownMarkup = new WeakMap();

/**
 * Shows markup that the engine made, and so escaped. The same markup again costs nothing.
 * @param {Element} target
 * @param {string} markup
 */
export function showMarkup(target, markup) {
  if (shownMarkup.get(target) !== markup) target.innerHTML = markup;
  shownMarkup.set(target, markup);
}

/** Whether a click on a link asks for another tab or window, or a download. @param {MouseEvent} event */
export const opensElsewhere = (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;

/** Whether keys and pastes belong to this element. @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element &&
  target.matches("textarea, input:is([type=text], [type=number], [type=search])");

/** @type {Record<string, Point>} the way that each arrow key points */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Resolves after a delay. Even a delay of 0 lets the browser draw and handle input. */
export const wait = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Gives a play button the icon of what pressing it will do. @param {Element} button @param {boolean} playing */
export const showPlayIcon = (button, playing) =>
  all("use", button)[0].setAttribute("href", playing ? "#icon-pause" : "#icon-play");

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
