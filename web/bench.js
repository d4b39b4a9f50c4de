// Times the built page in Chromium, for bench/work.py: a keystroke, a file, or opening it.

import { createInterface } from "node:readline";

import { chromium } from "@playwright/test";

import { PAGE, launchOptions } from "./chromium.js";

/** @typedef {{ address: string, field: string, text: string }} Job */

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
 * Runs in the page: the mean milliseconds from a keystroke until its answer is laid out.
 * @param {Job} job
 */
async function keystroke({ field, text }) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(`field-${field}`));
  let total = 0;
  for (const digit of "123456789") {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = text.replaceAll("#", digit);
    input.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    total += performance.now() - start;
    if (document.querySelector(".waiting")) throw new Error(`no answer to ${input.value}`);
  }
  return total / 9;
}

/**
 * Gives a function that does the job once, and gives its milliseconds.
 * @param {Job} job
 */
async function prepare(job) {
  const open = async () => {
    // Each page has a new context, so nothing is cached.
    const page = await browser.newPage();
    await page.goto(`${PAGE}#${job.address}`, { waitUntil: "commit" });
    return page;
  };
  if (!job.field) {
    return async () => {
      const page = await open();
      return page.evaluate(firstAnswer).finally(() => page.close());
    };
  }
  const page = await open();
  await page.waitForSelector("h1");
  if (job.field === "file") {
    return async () => {
      await page.setInputFiles("input[type=file]", []);
      const start = performance.now();
      await page.setInputFiles("input[type=file]", job.text);
      await page.waitForFunction(() => document.querySelector(".annotated .primary"));
      return performance.now() - start;
    };
  }
  return () => page.evaluate(keystroke, job);
}

const browser = await chromium.launch(launchOptions);
let once;
for await (const line of createInterface({ input: process.stdin })) {
  if (once) {
    let total = 0;
    for (let run = 0; run < Number(line); run++) total += await once();
    console.log(total / 1000);
  } else {
    /** @type {unknown} */
    const job = JSON.parse(line);
    once = await prepare(/** @type {Job} */ (job));
    console.log("null");
  }
}
await browser.close();
