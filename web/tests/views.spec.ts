// What is particular to the views whose numbers cases.spec.ts checks.

import { writeFileSync } from "node:fs";

import { copied, expect, expectRefusal, field, open, repliq, report, test } from "./support";

test("a design shows its own fields, and the others are not sent", async ({ page }) => {
  await open(page, "plan_study");
  await field(page, "Design").selectOption("two-proportions");
  await expect(field(page, "SD")).toBeHidden();
  await field(page, "Treated").fill("0.45");
  await expectRefusal(field(page, "Control"), "proportion");
  await field(page, "Control").fill("0.3");
  const flags = "--design=two-proportions --control=0.3 --treated=0.45".split(" ");
  expect(await copied(page, "Copy summary")).toBe(repliq("plan", "study", ...flags).stdout);
});

test("no assumption outlives its design, and none is hidden", async ({ page }) => {
  await open(page, "plan_study");
  await field(page, "Design").selectOption("survival");
  await expect(field(page, "Effect")).toHaveValue("");
  await expect(report(page)).toBeHidden();
  await page.getByRole("button", { name: "Non-inferiority" }).click();
  await expect(field(page, "Margin")).toBeVisible();
  await page.getByText("More options").click();
  await expect(page.getByText("Set: Margin")).toBeVisible();
  await field(page, "Target").fill("0.9");
  await field(page, "Design").selectOption("parallel");
  await field(page, "Effect").fill("0.3");
  await field(page, "SD").fill("1");
  const flags = "--design=parallel --effect=0.3 --sd=1 --target=0.9".split(" ");
  expect(await copied(page, "Copy summary")).toBe(repliq("plan", "study", ...flags).stdout);
});

test("studies keep their names, in a list or in cells from a spreadsheet", async ({ page }) => {
  for (const studies of [
    "Smith 2019: HR 0.78 (95% CI 0.64 to 0.95)\nLee 2021: HR 0.90 (95% CI 0.70 to 1.16)",
    "Smith 2019\tHR 0.78 (95% CI 0.64 to 0.95)\nLee 2021\tHR 0.90 (95% CI 0.70 to 1.16)",
    "Study\tHR\tLower 95%\tUpper 95%\nSmith 2019\t0.78\t0.64\t0.95\nLee 2021\t0.90\t0.70\t1.16\n",
  ]) {
    await open(page, "pool", { studies });
    await expect(report(page)).toContainText("0.824");
    await expect(page.locator("figure svg")).toContainText("Lee 2021");
  }
});

test("a phone shows the whole of a case", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await open(page, "weigh");
  const clipped = await page
    .locator(".table, .case textarea")
    .evaluateAll((all) =>
      all.filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight),
    );
  expect(clipped).toHaveLength(0);
});

test("a study that cannot be read is pointed out", async ({ page }) => {
  await open(page, "pool");
  await field(page, "Studies").fill("\nβ = 0.2, SE = 0.1\n\n  β = 0.3, SE = 0.1 wibble 7\n");
  await expectRefusal(field(page, "Studies"), "study 2");
  await expect(page.locator(".problem mark")).toHaveText(/wibble|7/);

  await open(page, "compare", {
    original: "β = 0.2, SE = 0.1",
    replication: "β = 0.3, SE = 0.1 wibble 7",
  });
  await expectRefusal(field(page, "Replication"), "the replication");
  await expect(page.locator(".problem mark")).toHaveText(/wibble|7/);
  await field(page, "Original").fill("0.03");
  await expectRefusal(field(page, "Original"), "the original");
});

test("a case is edited as a table", async ({ page }) => {
  await open(page, "weigh");
  const before = await report(page).locator("td").allInnerTexts();
  await field(page, "Name of explanation 2").fill('Bias, "or" <b>worse</b>');
  await expect(report(page)).toContainText('Bias, "or" <b>worse</b>');
  await expect(report(page).locator("td")).toHaveText(before);
  await page.getByRole("button", { name: "Add a finding" }).click();
  await field(page, "Finding 3 under explanation 1").fill("most");
  await expect(page.locator(".problem:not(:empty)")).toBeVisible();
  await field(page, "Finding 3 under explanation 1").fill("95%");
  await field(page, "Finding 3 under explanation 3").fill("0,01");
  await page.getByRole("button", { name: "Remove finding 2" }).click();
  await page.getByRole("button", { name: "Remove explanation 2" }).click();
  const file = test.info().outputPath("case.toml");
  writeFileSync(
    file,
    `lead = "The trial found fewer deaths on the new drug"
     unlisted = 0.02
     study = { result = "HR 0.80 (95% CI 0.65 to 0.98)", otherwise = "Chance" }
     explanation = [
       { name = "A real effect", probability = 0.5 }, { name = "Cherry-picking", probability = 0.48 }]
     [[finding]]
     name = "Allocation was concealed and assessors were blind"
     given = { "A real effect" = 0.9, Cherry-picking = 0.8, Chance = 0.9 }
     [[finding]]
     name = "Finding 3"
     given = { "A real effect" = 0.95, Cherry-picking = 0.01 }`,
  );
  await field(page, "Probability of explanation 2").fill("0.48");
  expect(await copied(page, "Copy summary")).toBe(repliq("weigh", file).stdout);
});

test("a fault in a case's text names its line", async ({ page }) => {
  await open(page, "weigh");
  await page.getByText("The case as text").click();
  await field(page, "The case").fill('unlisted = 0.1\nlead = "unfinished');
  await expectRefusal(field(page, "The case"), "line 2");
});

test("measurements may be parted in any usual way", async ({ page }) => {
  await open(page, "diagnose", { measurements: "24.5 31 19", sd: "4", threshold: "20" });
  const expected = await report(page).innerText();
  for (const measurements of ["24.5, 31, 19", " 24,5; 31;19 "]) {
    await field(page, "Measurements").fill(measurements);
    await expect(report(page)).toHaveText(expected, { useInnerText: true });
  }
});
