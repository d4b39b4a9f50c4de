// Retakes the picture of the page that the README and the manual show.

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { PAGE, ROOT, launchOptions } from "./chromium.js";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 1130 } });
await page.goto(`${PAGE}#assess`);
await page.waitForSelector("figure svg");
await page.screenshot({ path: join(ROOT, "docs", "page.png") });
await browser.close();
