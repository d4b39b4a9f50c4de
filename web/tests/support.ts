import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { type Locator, type Page, test as base, expect } from "@playwright/test";

import { PAGE, ROOT } from "../chromium.js";

export { expect };

declare global {
  interface Window {
    /** The last answer that Rust gave the page. */
    lastAnswer?: unknown;
  }
}

/** Every test fails if the page makes or attempts a request, throws, or opens a dialog. */
export const test = base.extend({
  page: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) faults.push(`request: ${url}`);
    });
    page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
    // What the content security policy stops is reported here.
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => {
      faults.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    await page.addInitScript(() => {
      const parse = JSON.parse;
      JSON.parse = (text: string) => {
        const value = parse(text) as { answer?: unknown } | null;
        if (value?.answer) window.lastAnswer = value.answer;
        return value;
      };
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Opens a view afresh, as a link to it would. */
export async function open(page: Page, view = "", values?: Record<string, string>): Promise<void> {
  const query = values ? `?${new URLSearchParams(values).toString()}` : "";
  await page.goto("about:blank");
  await page.goto(view ? `${PAGE}#${view}${query}` : PAGE);
  await expect(page.locator("h1")).toBeVisible();
}

/** Runs the command line from the project's root. */
export function repliq(...args: string[]) {
  const program = process.env.REPLIQ ?? join(ROOT, "target", "debug", "repliq");
  const { stdout, stderr, status, error } = spawnSync(program, args, {
    cwd: ROOT,
    encoding: "utf8",
  });
  if (error) throw error;
  return { stdout, stderr, status };
}

export function projectText(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

export function field(page: Page, label: string): Locator {
  return page.getByLabel(label, { exact: true });
}

/** The words of the answer, without the working. */
export function report(page: Page): Locator {
  return page.locator(".report").first();
}

export async function copied(page: Page, label: string): Promise<string> {
  await page.getByRole("button", { name: label }).click();
  await expect(page.getByRole("button", { name: "Copied" }).first()).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloaded(page: Page, label: string | RegExp) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Checks that the field is marked, and that a screen reader finds `words` with it. */
export async function expectRefusal(input: Locator, words: string | RegExp): Promise<void> {
  await expect(input).toHaveAttribute("aria-invalid", "true");
  await expect(input).toHaveAccessibleDescription(new RegExp(words, "i"));
}
