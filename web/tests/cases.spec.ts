// The cases that every interface shares, opened as links and compared with the command line.

import { copied, expect, open, projectText, repliq, test } from "./support";

type Value = string | number | boolean | null;

interface Case {
  command: string;
  inputs: (string | { path: string })[];
  options: Record<string, Value | Value[]>;
  refused?: string;
}

/** The fields that take each command's inputs. The last takes all that remain, one on each line. */
const INPUTS: Record<string, string[]> = {
  assess: ["result"],
  plan_study: [],
  plan_replication: ["result"],
  pool: ["studies"],
  compare: ["original", "replication"],
  weigh: ["case"],
  diagnose: ["measurements"],
};

const cases = (JSON.parse(projectText("tests/cases.json")) as Case[]).filter(
  ({ command }) => command in INPUTS,
);

function typed({ options }: Case): [string, string][] {
  return Object.entries(options).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(name === "range" ? ".." : ",") : String(value),
  ]);
}

function values(each: Case): Record<string, string> {
  const texts = each.inputs.map((input) =>
    typeof input === "string" ? input : projectText(input.path),
  );
  const inputs = (INPUTS[each.command] ?? []).map((name, index, { length }) => {
    return [
      name,
      texts.slice(index, index + 1 < length ? index + 1 : undefined).join("\n"),
    ] as const;
  });
  return Object.fromEntries([...inputs, ...typed(each)]);
}

function args(each: Case): string[] {
  const flag = ([name, value]: [string, string]) =>
    `--${name.replaceAll("_", "-")}${value === "true" ? "" : `=${value}`}`;
  const inputs = each.inputs.map((input) => (typeof input === "string" ? input : input.path));
  return [...each.command.split("_"), ...inputs, ...typed(each).map(flag)];
}

/** The same structure, with each number allowed a relative difference of 1e-9. */
function nearly(value: unknown): unknown {
  if (typeof value === "number" && value !== 0) {
    return expect.closeTo(value, -Math.log10(2 * Math.max(1e-9 * Math.abs(value), 1e-300)));
  }
  if (Array.isArray(value)) return value.map(nearly);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, nearly(part)]));
}

function numbersIn(text: string): string[] {
  return (text.match(/\d+(\.\d+)?%?/g) ?? []).sort();
}

for (const command of Object.keys(INPUTS)) {
  test(`${command} agrees with the command line`, async ({ page }) => {
    const own = cases.filter((each) => each.command === command);
    expect(own).not.toHaveLength(0);
    for (const each of own) {
      await test.step(args(each).join(" "), async () => {
        await open(page, command, values(each));
        if (each.refused) {
          expect(repliq(...args(each)).stderr).toContain(each.refused);
          const problem = page.locator(".problem:not(:empty)");
          return expect(problem).toContainText(each.refused, { ignoreCase: true });
        }
        const plain = args(each).filter((arg) => !["--explain", "--protocol"].includes(arg));
        const answer: unknown = JSON.parse(repliq(...plain, "--json").stdout);
        expect(await page.evaluate(() => window.lastAnswer)).toEqual(nearly(answer));
        const shown = await page
          .locator(each.options.protocol ? ".fold .report" : ".report")
          .allInnerTexts();
        expect(numbersIn(shown.join(" "))).toEqual(numbersIn(repliq(...args(each)).stdout));
        expect(await copied(page, "Copy summary")).toBe(repliq(...plain).stdout);
      });
    }
  });
}
