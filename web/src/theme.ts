// Light or dark: the system's choice, until the button is pressed.

import { byId } from "./dom";

const system = matchMedia("(prefers-color-scheme: dark)");

function isDark(): boolean {
  return document.documentElement.dataset.theme === "dark";
}

export function offerThemes(): void {
  const toggle = byId("theme");
  const use = (dark: boolean) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    toggle.setAttribute("aria-pressed", String(dark));
  };
  toggle.addEventListener("click", () => use(!isDark()));
  system.addEventListener("change", () => use(system.matches));
  use(system.matches);
}
