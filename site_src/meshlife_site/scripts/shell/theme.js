import { onClick } from "./dom.js";

export function setUpTheme() {
  const { style } = document.documentElement;
  onClick("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (style.colorScheme || system) === "dark" ? "light" : "dark";
    // Coming back to the system's theme means following the system again.
    style.colorScheme = next === system ? "" : next;
    try {
      localStorage.setItem("meshlife-theme", style.colorScheme);
    } catch {
      // With storage blocked, the choice lasts for this visit.
    }
  });
}
