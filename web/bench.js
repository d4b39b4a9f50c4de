// Times the built page in Chromium: the first answer, and an update in each view.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { PAGE, PAGE_FILE, ROOT, launchOptions } from "./chromium.js";

const OPENINGS = 7;
const UPDATES = 60;

const sample = (/** @type {string} */ name) =>
  readFileSync(join(ROOT, "examples", name), "utf8").replace(/^#.*\n/gm, "");

/**
 * What is typed: the address, the field, and its text, in which `#` runs through 1 to 9.
 * @type {[string, string, string][]}
 */
const TYPING = [
  ["assess", "result", "HR 0.8# (95% CI 0.65 to 1.1#)"],
  ["assess", "result", "t(28) = 2.#"],
  ["assess", "result", "1#/100 vs 28/100"],
  ["assess?result=P = 0.01&explain=yes&impeccable=0.9", "relative_size", "#"],
  ["plan_study", "effect", "4.#"],
  ["plan_study?design=two-proportions&control=0.3", "treated", "0.4#"],
  ["plan_replication", "result", "t(28) = 3.#"],
  ["pool", "studies", "HR 0.8# (0.65 to 1.1#)\nHR 0.91 (0.77 to 1.08)\nHR 0.70 (0.52 to 0.94)"],
  ["compare", "replication", "HR 0.88 (95% CI 0.76 to 1.0#)"],
  ["weigh", "case", sample("kidney.toml").replace("0.95", "0.9#")],
  ["diagnose", "measurements", "2# 31 27"],
  ["scan", "text", sample("abstract.txt").replace("0.001", "0.00#")],
  ["learn?step=4", "mean", "1.#"],
];

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * sorted.length)]?.toFixed(1);
  return `median ${at(0.5) ?? ""} ms, 95th centile ${at(0.95) ?? ""} ms`;
}

/**
 * Runs in the page: milliseconds from the start of navigation to the frame with the first figure.
 * @returns {Promise<number>}
 */
function firstAnswer() {
  return new Promise((done) => {
    const look = () => {
      if (document.querySelector("figure svg")) setTimeout(() => done(performance.now()));
      else requestAnimationFrame(look);
    };
    look();
  });
}

/**
 * Runs in the page: milliseconds from each keystroke until its answer is laid out.
 * @param {{ name: string, pattern: string, count: number }} typing
 */
async function updates({ name, pattern, count }) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(`field-${name}`));
  const times = [];
  for (let index = 0; index < count; index++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = pattern.replaceAll("#", String(1 + (index % 9)));
    input.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
    if (document.querySelector(".waiting")) throw new Error(`no answer to ${input.value}`);
  }
  return times;
}

const browser = await chromium.launch(launchOptions);
console.log(`size: ${(gzipSync(readFileSync(PAGE_FILE)).length / 1e6).toFixed(2)} MB gzipped`);

const openings = [];
for (let opening = 0; opening < OPENINGS; opening++) {
  // Each page has a new context, so nothing is cached.
  const page = await browser.newPage();
  await page.goto(PAGE, { waitUntil: "commit" });
  openings.push(await page.evaluate(firstAnswer));
  await page.close();
}
console.log(`first answer: ${spread(openings)}`);

for (const [address, name, pattern] of TYPING) {
  const page = await browser.newPage();
  await page.goto(`${PAGE}#${address}`);
  await page.waitForSelector("h1");
  const times = await page.evaluate(updates, { name, pattern, count: UPDATES });
  console.log(`${address}, ${JSON.stringify(pattern.slice(0, 30))}: ${spread(times)}`);
  await page.close();
}
await browser.close();
