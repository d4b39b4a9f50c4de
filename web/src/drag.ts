// Setting the range by dragging across the figure. Rust turns pixels into values.

import { h } from "./dom";
import type { FigurePane } from "./figure";
import type { Form } from "./form/form";

/** How near an end, in pixels, a press takes hold of it. */
const REACH = 14;
/** Less movement than this is a tap. */
const LEAST_DRAG = 4;

export interface Ends {
  low: number | null;
  high: number | null;
}

/** What is known of the answer on show: its range, or that it cannot have one. */
export type RangeState = () => { range: Ends | null } | undefined;

export function dragRanges(pane: FigurePane, form: Form, state: RangeState): void {
  const { canvas } = pane;
  /** The end that stays put: its value, blank if it is open, and where the press began. */
  let held: { anchor: number | null; side: number; from: number; moved: boolean } | undefined;

  const place = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const plot = () => (state() ? pane.drawing?.axes[0] : undefined);
  const pixel = (value: number | null | undefined) =>
    typeof value === "number" ? pane.reply?.positionOf(value) : undefined;

  canvas.addEventListener("pointerdown", (event) => {
    const [axis, { x, y }] = [plot(), place(event)];
    if (!axis || event.button !== 0 || y < axis.top || y > axis.bottom + REACH) return;
    const { low = null, high = null } = state()?.range ?? {};
    const gap = (end: number | null) => Math.abs((pixel(end) ?? Infinity) - x);
    const press = { from: x, moved: false };
    if (Math.min(gap(low), gap(high)) > REACH) held = { anchor: valueAt(x), side: 0, ...press };
    else if (gap(low) < gap(high)) held = { anchor: high, side: -1, ...press };
    else held = { anchor: low, side: 1, ...press };
    canvas.setPointerCapture(event.pointerId);
  });

  /** The value at `x`; at or past an edge of the plot, the range is open. */
  const valueAt = (x: number) => {
    const axis = plot();
    return axis && x > axis.left + 2 && x < axis.right - 2
      ? (pane.reply?.valueAt(x) ?? null)
      : null;
  };

  canvas.addEventListener("pointermove", (event) => {
    const { x } = place(event);
    if (!held || (!held.moved && Math.abs(x - held.from) < LEAST_DRAG)) return;
    held.moved = true;
    const { anchor, side, from } = held;
    const value = valueAt(x);
    if (value !== null && value === anchor) return;
    const anchorAt = pixel(anchor) ?? (side === 0 ? from : -side * Infinity);
    const ends = x > anchorAt ? [anchor, value] : [value, anchor];
    form.set({ range: ends.every((end) => end === null) ? "" : ends.join("..") });
  });

  canvas.addEventListener("lostpointercapture", () => (held = undefined));

  pane.onDraw = () => {
    const [axis, range] = [plot(), state()?.range];
    pane.hint.textContent = axis ? "Drag across the first plot to ask about a range." : "";
    if (!axis) return;
    const box = (name: string, left: number, width: number) => {
      const style = `left:${left}px;width:${width}px;top:${axis.top}px;height:${axis.bottom - axis.top}px`;
      canvas.append(h("span", { class: name, style }));
    };
    box("drag-area", axis.left, axis.right - axis.left);
    for (const x of [pixel(range?.low), pixel(range?.high)]) {
      if (x !== undefined) box("handle", x - REACH, 2 * REACH);
    }
  };
}
