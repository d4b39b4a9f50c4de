// The shapes of what Rust says, and the handling of a crash there. Shared with the worker.

export type Block =
  | { kind: "heading" | "paragraph" | "formula" | "note" | "footnote"; content: string }
  | { kind: "table"; content: { header: string[]; rows: string[][] } };

/** Offsets into UTF-8. */
export interface Span {
  start: number;
  end: number;
}

export interface Refusal {
  code?: string;
  message: string;
  help?: string | null;
  /** The option at fault. */
  field?: string | null;
  span?: Span | null;
}

export type Outcome<T> = (T & { error?: undefined }) | { error: Refusal };

/** What Rust replied, or a refusal if it crashed. */
export function outcomeOf<T>(call: () => string): Outcome<T> {
  try {
    return JSON.parse(call()) as Outcome<T>;
  } catch (crash) {
    const message = `repliq ran out of memory or met a fault of its own (${String(crash)})`;
    return { error: { message, help: "reload the page; the command line takes larger inputs" } };
  }
}
