// Handing things to the user: the clipboard, downloads, and words for a screen reader.

import { afterPause, button, byId, h } from "./dom";

const CONFIRMATION_MS = 1800;
const TYPING_PAUSE_MS = 700;

let news = "";
const speak = afterPause(TYPING_PAUSE_MS, () => {
  const region = byId("news");
  if (region.textContent !== news) region.textContent = news;
});

/** Tells a screen reader, once typing has paused. */
export function announce(text: string): void {
  news = text;
  speak();
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const confirm = (outcome: string) => {
    element.textContent = outcome;
    announce(outcome);
    setTimeout(() => (element.textContent = label), CONFIRMATION_MS);
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      confirm("Copied");
    } catch {
      confirm("The browser forbids copying");
    }
  };
  const element = button(label, () => void copy(), { class: "quiet" });
  return element;
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
