"""Scanning invented abstracts, beside statcheck, which looks only for tests in APA style."""

import json
from collections.abc import Iterator
from pathlib import Path

import repliq

from .case import RNG, Case, for_r, in_r
from .work import REPLIQ, Command, Page, Python, R, Rust, Work

# Like real trials' abstracts, these have about 2,000 characters, many numbers and three results.
SETTING = """In this randomised, double-blind trial at {a} centres, we assigned {a}{b} adults (mean
age {b} years; {a}% women) to {b} mg of the drug daily or to placebo for 52 weeks. Neither the
patients nor those who assessed them knew which treatment had been given, and the analysis was by
intention to treat. The median follow-up was {a} months (interquartile range, 8 to {b}). """
TRIAL = """The primary outcome was less common with the drug (hazard ratio, 0.{a}; 95% CI, 0.{low}
to 0.{high}; P = 0.00{a}). Pain was also lower (P < 0.001), but falls were not (P = 0.{b})."""
APA = "Recall was better after sleep, t({a}) = 2.{b}, p = .03."


def abstracts(count: int, results: str = TRIAL) -> list[str]:
    numbers = RNG.integers(40, 80, (count, 2)).tolist()
    form = (5 * SETTING + results).replace("\n", " ")
    return [form.format(a=a, b=b, low=a - 12, high=a + 16) for a, b in numbers]


def scanned(path: Path) -> Command:
    return Command([REPLIQ, "scan", "--json", path])


def statcheck(path: Path, figures: str = "NULL") -> list[tuple[str, Work]]:
    call = f"{{capture.output(found <- statcheck(texts, messages = FALSE)); {figures}}}"
    return in_r("statcheck", call, f"library(statcheck); texts <- readLines({for_r(path)})")


def case(name: str, texts: list[str], path: Path, is_checked: bool = False) -> Case:
    path.write_text("".join(text + "\n\n" for text in texts))
    ours: list[Work] = [
        Rust({"command": "scan", "inputs": [path.read_text()]}),
        scanned(path),
        Python(
            lambda: [found.read.p for found in repliq.scan(path).results],
            lambda p: p if is_checked else None,
        ),
        R(f"repliq_scan({for_r(path)})", "library(repliq)", "NULL"),
    ]
    if len(texts) == 1:
        ours.append(Page("scan", "text", texts[0].replace("0.001", "0.00#")))
    return Case(name, ours, statcheck(path, "found$computed_p" if is_checked else "NULL"))


def write_folder(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    return folder


def cases(folder: Path) -> Iterator[Case]:
    texts, path, records = abstracts(2500), folder / "text.txt", folder / "records.jsonl"
    yield case("One abstract", texts[:1], path)
    yield case("100 abstracts, APA style", abstracts(100, APA), path, is_checked=True)
    yield case("2,500 abstracts, 5 MB", texts, path)
    records.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    yield Case("The same, as JSON Lines", [scanned(records)], statcheck(path)[:1])
    files = write_folder(folder / "files", texts)
    yield Case("The same, a file each", [scanned(files)], statcheck(path)[:1])


def sized(folder: Path, times: int) -> dict[str, Command]:
    texts, text, digits = abstracts(5000 * times), folder / "text.txt", folder / "digits.txt"
    text.write_text("\n\n".join(texts))
    digits.write_bytes(RNG.choice(bytearray(b"0123456789()[].,- "), 5_000_000 * times).tobytes())
    return {
        "Scan 10 MB of abstracts": scanned(text),
        "Scan 5,000 files": scanned(write_folder(folder / f"files-{times}", texts)),
        "Scan 5 MB of digits and brackets": scanned(digits),
    }
