// Addresses, history, and the ways from one view to another.

import { PAGE } from "../chromium.js";
import { copied, expect, field, open, repliq, report, test } from "./support";

const RESULT = "HR 0.78 (95% CI 0.64 to 0.95)";

test("a link may be spelled as the command line or the tabs are", async ({ page }) => {
  await open(page, "assess", { result: RESULT, "relative-size": "4", "known-sd": "false" });
  expect(await copied(page, "Copy summary")).toBe(repliq(RESULT, "--relative-size=4").stdout);
  const titles = { plan: /study be/, "plan-replication": /repeat be/, Abstract: /these results/ };
  for (const [name, title] of Object.entries(titles)) {
    await open(page, name);
    await expect(page.locator("h1")).toHaveText(title);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("what a link has and the page cannot use is pointed out", async ({ page }) => {
  await open(page, "assess", { result: RESULT, size: "4", explain: "yes" });
  await expect(page.getByRole("alert").locator("code")).toHaveText(["size"]);
  await open(page, "asess");
  await expect(page.getByRole("alert")).toContainText("#asess");
  await open(page, "plan_study", { design: "correlation", effect: "0.3", sd: "2" });
  await expect(field(page, "SD")).toHaveAttribute("aria-invalid", "true");
});

test("Back undoes an example", async ({ page }) => {
  await open(page);
  await field(page, "Result").fill(RESULT);
  await page.getByRole("button", { name: "t test" }).click();
  await page.goBack();
  await expect(field(page, "Result")).toHaveValue(RESULT);
  await page.goForward();
  await expect(field(page, "Result")).toHaveValue(/^t\(28\)/);

  const tooLongForLink = `It fell (P = 0.03). ${"And so on. ".repeat(6000)}`;
  await open(page, "scan");
  await field(page, "Text").fill(tooLongForLink);
  await page.getByRole("button", { name: "A made-up trial" }).click();
  await page.goBack();
  await expect(field(page, "Text")).toHaveValue(tooLongForLink);
  expect(page.url()).toBe(`${PAGE}#scan`);
});

test("a result goes on to be planned for or compared, with its options", async ({ page }) => {
  const values = { result: RESULT, track: "trials", null: "1.1", relative_size: "2" };
  const plan = repliq("plan", "replication", RESULT, "--track=trials", "--null=1.1").stdout;
  for (const links of [["Plan its replication"], ["Plan", "A replication"]]) {
    await open(page, "assess", values);
    for (const name of links) await page.getByRole("link", { name, exact: true }).click();
    await expect(field(page, "Original result")).toHaveValue(RESULT);
    expect(await copied(page, "Copy summary")).toBe(plan);
  }
  await open(page, "scan", { text: `Deaths fell (${RESULT}).`, relative_size: "2" });
  await page.getByRole("link", { name: "Compare it with a replication" }).click();
  await expect(field(page, "Original")).toHaveValue(/0\.78/);
  await expect(field(page, "Size of the repeat")).toHaveValue("");
});

test("prose in place of a result is offered a way on", async ({ page }) => {
  const sentence = "Death was less frequent (hazard ratio, 0.78; 95% CI, 0.64 to 0.95; P=0.014).";
  for (const view of ["assess", "plan_replication"]) {
    await open(page, view, { result: sentence });
    await page.getByRole("button", { name: /^Use hazard ratio 0.78/ }).click();
    await expect(report(page)).toContainText("0.64 to 0.95");
  }
  await open(page, "assess", { result: `${sentence} Pain was alike (P = 0.41).` });
  await page.getByRole("link", { name: /Abstract tab/ }).click();
  await expect(page.locator(".found.ok")).toHaveCount(2);
});
