// A browser moves a slider as soon as a finger touches it, before it knows whether the finger is scrolling.
// This holds back a slider's events until the touch has turned out to be a tap or a sideways drag.

const DECIDING_PIXELS = 8;

export function ignoreScrollsOnSliders() {
  /** @type {{slider: HTMLInputElement, value: string, start: PointerEvent, intent?: "slide" | "scroll"} | undefined} */
  let touch;

  /** @param {"slide" | "scroll"} intent */
  function decide(intent) {
    if (!touch || touch.intent) return;
    touch.intent = intent;
    if (intent === "scroll") touch.slider.value = touch.value;
    else if (touch.slider.value !== touch.value)
      touch.slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Event} event */
  function holdBack(event) {
    if (event.target !== touch?.slider || touch.intent === "slide") return;
    event.stopImmediatePropagation();
    if (touch.intent === "scroll") touch.slider.value = touch.value;
  }

  const early = { capture: true };
  addEventListener(
    "pointerdown",
    (start) => {
      const slider = start.target;
      const onSlider = slider instanceof HTMLInputElement && slider.type === "range";
      touch = onSlider && start.pointerType === "touch" ? { slider, value: slider.value, start } : undefined;
    },
    early,
  );
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [dx, dy] = [Math.abs(clientX - touch.start.clientX), Math.abs(clientY - touch.start.clientY)];
    if (Math.max(dx, dy) > DECIDING_PIXELS) decide(dx > dy ? "slide" : "scroll");
  });
  addEventListener("pointercancel", () => decide("scroll"), early);
  addEventListener("pointerup", () => decide("slide"), early);
  for (const name of ["input", "change"]) addEventListener(name, holdBack, early);
  // The slider's last "change" comes after the touch has ended.
  for (const name of ["touchend", "touchcancel"]) {
    addEventListener(name, () => {
      const ended = touch;
      setTimeout(() => {
        if (touch === ended) touch = undefined;
      });
    });
  }
}
