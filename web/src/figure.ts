// Shows the figure that Rust draws, and saves it.

import { button, fill, h } from "./dom";
import type { Drawing, Reply } from "./engine";
import { download } from "./share";

/** 288 dots an inch, which journals take. */
const PNG_SCALE = 3;

export class FigurePane {
  readonly canvas = h("div", { class: "canvas" });
  readonly hint = h("span", { class: "hint" });
  readonly element: HTMLElement;
  reply?: Reply;
  drawing?: Drawing;
  /** Called after each drawing. */
  onDraw?: () => void;

  constructor(private readonly name: string) {
    const save = (label: string, act: () => void) => button(label, act, { class: "quiet" });
    const buttons = [
      save("Save SVG", () => download(`repliq-${this.name}.svg`, this.printable())),
      save("Save PNG", () => void this.savePng()),
    ];
    const caption = h("figcaption", { class: "actions" }, this.hint, ...buttons);
    this.element = h("figure", {}, this.canvas, caption);
  }

  show(reply: Reply): void {
    this.reply = reply;
    this.element.hidden = !reply.hasFigure;
    this.draw();
  }

  draw(): void {
    this.drawing = this.reply?.draw(this.canvas.clientWidth);
    const svg = this.drawing && new DOMParser().parseFromString(this.drawing.svg, "image/svg+xml");
    fill(this.canvas, svg?.documentElement);
    // A title would pop up as a tooltip wherever the pointer rests.
    const title = this.canvas.querySelector("title");
    title?.parentElement?.setAttribute("aria-label", title.textContent);
    title?.remove();
    this.onDraw?.();
  }

  private printable(): Blob {
    return new Blob([this.reply?.printable() ?? ""], { type: "image/svg+xml" });
  }

  private async savePng(): Promise<void> {
    const image = h("img", { src: URL.createObjectURL(this.printable()) });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    download(`repliq-${this.name}.png`, await canvas.convertToBlob());
  }
}
