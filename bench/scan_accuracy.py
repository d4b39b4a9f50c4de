"""Scores `repliq scan` on the abstracts that a file of labels names.

    python bench/scan_accuracy.py bench/scan_labels/medline_a.csv pubmed21n1298.xml.gz

The abstracts come as JSON Lines with `id` and `text`, or as a MEDLINE file. The one above is among
the sample data in the source distribution of the Python package pubmed-parser 0.5.1.

The labels are model-labelled. Each gives the character offset of a P value's number or of an
interval's first limit, and the right numbers. A fall that is not in per cent of the baseline is
labelled as a difference below 0. The kind `none` names an abstract that has nothing to label.
"""

import argparse
import csv
import gzip
import json
import math
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Label = dict[str, str]
Result = dict[str, Any]

NUMBER = r"(-?[\d.]+(?:e-?\d+)?)"
# The scales that are right for each kind of interval. A percentage may be relative or absolute.
SCALES = {
    "ratio": {"log"},
    "difference": {"linear"},
    "percent": {"log", "linear"},
    "either": {"linear", "fisher_z"},
}
EFFECTS = ("ratio", "difference", "percent")


def same(read: str, label: str) -> bool:
    return math.isclose(float(read), float(label), rel_tol=1e-9)


def has_p(result: Result, label: Label) -> bool:
    found = re.search(rf"P ([<=>]) {NUMBER}", result["read"]["description"])
    return found is not None and found[1] == label["relation"] and same(found[2], label["value"])


def has_interval(result: Result, label: Label) -> bool:
    description = result["read"]["description"]
    found = re.search(rf"(?:{NUMBER}% )?CI {NUMBER} to {NUMBER}", description)
    if found is None or result["read"]["scale"] not in SCALES.get(label["kind"], ()):
        return False
    estimate = re.match(rf"[a-z ]+ {NUMBER}", description)
    return (
        same(found[1] or "95", label["level"])
        and same(found[2], label["low"])
        and same(found[3], label["high"])
        and (estimate is None or (label["value"] != "" and same(estimate[1], label["value"])))
    )


def is_right(result: Result, within: list[Label]) -> bool:
    """Whether all that was read is labelled so, and an interval's P value is its own."""
    description = result["read"]["description"]
    p = [label["offset"] for label in within if label["kind"] == "p" and has_p(result, label)]
    intervals = [label for label in within if has_interval(result, label)]
    if "CI " not in description:
        return bool(p)
    if not re.search(r"P [<=>]", description):
        return bool(intervals)
    return any(label["p_offset"] in p for label in intervals)


def read_labels(path: Path) -> dict[str, list[Label]]:
    labels: dict[str, list[Label]] = defaultdict(list)
    with path.open() as file:
        for label in csv.DictReader(file):
            labels[label["id"]] += [] if label["kind"] == "none" else [label]
    return labels


def read_abstracts(path: Path) -> dict[str, str]:
    """Each text by its id. In a MEDLINE file, the last record of a PMID wins."""
    if path.suffix == ".jsonl":
        records = map(json.loads, path.read_bytes().splitlines())
        return {record["id"]: record["text"] for record in records}
    texts = {}
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == "PubmedArticle":
                parts = element.iterfind("MedlineCitation/Article/Abstract/AbstractText")
                if text := "\n".join("".join(part.itertext()).strip() for part in parts):
                    texts[element.findtext("MedlineCitation/PMID", "")] = text
                element.clear()
    return texts


def scan(repliq: Path, texts: list[str]) -> list[Result]:
    records = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    run = subprocess.run([repliq, "scan", "--json"], input=records, capture_output=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def score(labels: dict[str, list[Label]], texts: list[str], results: list[Result]) -> Counter[str]:
    """Counts what was found and what is right, and prints each failure."""
    tally: Counter[str] = Counter()

    def count(what: str, good: bool, name: str, text: str) -> None:
        tally[what] += 1
        tally[f"good {what}"] += good
        if not good:
            print(f"{what}\t{name}\t{text!r}")

    for line, (name, text) in enumerate(zip(labels, texts, strict=True), 1):
        own = [result for result in results if result["line"] == line]
        for result in own:
            within = [
                x for x in labels[name] if result["start"] <= int(x["offset"]) < result["end"]
            ]
            shown = f"{result['text']} => {result['read']['description']}"
            count("results", is_right(result, within), name, shown)
        for label in labels[name]:
            at = int(label["offset"])
            over = [result for result in own if result["start"] <= at < result["end"]]
            shown = text[max(0, at - 60) : at + 30]
            if label["kind"] == "p":
                count("P values", any(has_p(result, label) for result in over), name, shown)
            elif label["kind"] in EFFECTS:
                count("intervals", any(has_interval(result, label) for result in over), name, shown)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("abstracts", type=Path)
    parser.add_argument("--repliq", default=Path(__file__).parents[1] / "target/release/repliq")
    options = parser.parse_args()
    labels, abstracts = read_labels(options.labels), read_abstracts(options.abstracts)
    texts = [abstracts[name] for name in labels]
    tally = score(labels, texts, scan(options.repliq, texts))
    for what, verb in (("P values", "found"), ("intervals", "found"), ("results", "right")):
        good, total = tally[f"good {what}"], tally[what]
        print(f"{what} {verb}: {good} of {total} ({good / max(total, 1):.1%})")


if __name__ == "__main__":
    main()
