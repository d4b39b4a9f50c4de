import { expect, expectRefusal, field, open, report, test } from "./support";

test("the lesson reaches the paper's numbers, and ends on real replications", async ({ page }) => {
  await open(page, "learn");
  for (const figure of ["58 in 100", "0.975", "0.917", "0.283"]) {
    await expect(page.locator(".statement b")).toHaveText(figure);
    await expect(page.locator("figure svg")).toContainText(figure.replace(" in 100", ""));
    await page.getByRole("button", { name: "Next" }).click();
  }
  await expect(page.locator("h2")).toHaveText("What do real replications show?");
  const inTrials = await page
    .getByRole("row", { name: /Clinical trials/ })
    .locator("b")
    .allInnerTexts();
  await page.getByRole("link", { name: /Assess this trial/ }).click();
  await field(page, "Track record").selectOption("trials");
  await expect(page.locator('[data-column="Track record"] b')).toHaveText(inTrials);
});

test("the lesson follows its sliders", async ({ page }) => {
  await open(page, "learn", { step: "4", relative_size: "2" });
  // Equations 6 and 7 of Llewelyn (2025).
  await expect(page.locator(".statement b")).toHaveText("0.360");
  await page.getByRole("slider", { name: /size of the repeat/ }).press("End");
  await expect(page.locator(".statement b")).toHaveText("0.500");
  await field(page, "Patients").fill("0");
  await expectRefusal(field(page, "Patients"), "from 2 to");
  await expect(report(page)).toBeHidden();
});
