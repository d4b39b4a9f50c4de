// Handing things to the user: the clipboard, downloads, and words for a screen reader.

import { type Values, fitsInLink, link } from "./address";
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

/** The buttons that copy an answer's summary, and a link to it. */
export class Copying {
  private summary = "";
  private readonly link = copyButton("Copy link", link);
  readonly element = h(
    "div",
    { class: "actions" },
    copyButton("Copy summary", () => this.summary),
    this.link,
  );

  offer(summary: string, { command, values }: { command: string; values: Values }): void {
    this.summary = summary;
    this.link.hidden = !fitsInLink({ view: command, values });
  }
}

function copyButton(label: string, text: () => string): HTMLButtonElement {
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
