// What holds for every view.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";

import type { Page } from "@playwright/test";
import axe from "axe-core";

import { PAGE_FILE } from "../chromium.js";
import { expect, field, open, report, test } from "./support";

const VIEWS = [
  "assess",
  "plan_study",
  "plan_replication",
  "pool",
  "compare",
  "weigh",
  "diagnose",
  "scan",
  "table",
  "learn",
];
const MARKUP = `<img src=x onerror=alert(1)></text></svg><script>alert(2)</script><a id="planted">&amp;`;

async function openAnswered(page: Page, view: string): Promise<void> {
  await open(page, view);
  if (view === "table") await page.getByRole("button", { name: "Try a sample table" }).click();
  await expect(report(page)).toBeVisible();
}

async function unfoldAll(page: Page): Promise<void> {
  const folded = page.locator("details:not([open]) > summary");
  while ((await folded.count()) > 0) await folded.first().click();
}

async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const results = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`axe finds nothing, and nothing overflows: ${colorScheme}, ${width} px`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const view of VIEWS) {
      await openAnswered(page, view);
      await unfoldAll(page);
      expect(await violations(page), view).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        view,
      ).toBeLessThanOrEqual(width);
    }
    await open(page, "assess", { result: "HR 0.8 (95% CI 0.9 to 1.2)" });
    expect(await violations(page), "a refusal").toEqual([]);
  });
}

test("the links reach every view, and every example is answered", async ({ page }) => {
  const linked = new Set<string>();
  for (const view of VIEWS) {
    await openAnswered(page, view);
    for (const link of await page.locator("nav a").all()) {
      linked.add((await link.getAttribute("href"))?.slice(1) ?? "");
    }
    for (const example of await page.locator(".chip").all()) {
      await example.click();
      await expect(page.locator(".problem:not(:empty)"), await example.innerText()).toHaveCount(0);
      await expect(report(page)).toBeVisible();
    }
  }
  expect([...linked].sort()).toEqual(VIEWS.toSorted());
});

test("markup stays text in every field", async ({ page }) => {
  const planted = page.locator("main img, main script, #planted");
  for (const view of VIEWS) {
    await openAnswered(page, view);
    await unfoldAll(page);
    // Handles, because typing in one field can hide others.
    const inputs = page.locator("input[type=text]:visible, textarea:visible");
    for (const input of await inputs.elementHandles()) {
      const before = await input.inputValue();
      await input.fill(`${before} ${MARKUP}`);
      await expect(planted).toHaveCount(0);
      await input.fill(before);
    }
  }
  await open(page, "assess", { result: "P = 0.03", track: MARKUP });
  await expect(page.locator(".problem:not(:empty)")).toContainText(MARKUP);
  await open(page, "table");
  const buffer = Buffer.from("<img src=x>,p\n<script>,0.03\n");
  await field(page, "Table").setInputFiles({ name: "<img src=x>.csv", mimeType: "", buffer });
  await expect(page.getByRole("columnheader", { name: "<img src=x>" })).toBeVisible();
  await expect(page.getByRole("rowheader", { name: "<script>" })).toBeVisible();
  await expect(planted).toHaveCount(0);
});

test("the keyboard reaches the content, and the theme can be changed", async ({ page }) => {
  await open(page, "learn");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Skip to the content" })).toBeFocused();
  for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { name: "Does it work on average?" })).toBeFocused();
  await page.getByRole("button", { name: "Dark mode" }).press("Space");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a static host is asked for the page and nothing else", async ({ browser }) => {
  const asked: (string | undefined)[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE_FILE));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/any/#table`);
  await page.getByRole("button", { name: "Try a sample table" }).click();
  await expect(report(page)).toContainText("Answered");
  await page.close();
  server.close();
  expect(asked).toEqual(["/any/"]);
});

test("the page is at most 1.5 MB gzipped", () => {
  expect(gzipSync(readFileSync(PAGE_FILE)).length).toBeLessThanOrEqual(1_500_000);
});
