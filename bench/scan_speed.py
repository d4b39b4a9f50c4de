"""Times `repliq scan --json` on 50 MB of abstracts, beside R's statcheck on the same abstracts.

    python bench/scan_speed.py ../shared/abstracts/abstracts.jsonl

It also shows how time grows on text that is all figures, and how memory grows with the number of
files. It needs GNU time, and the R package statcheck.
"""

import argparse
import itertools
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

MB = 1_000_000
# statcheck is timed within R, so that starting R is not held against it.
STATCHECK = """
suppressMessages(library(statcheck))
texts <- readLines(commandArgs(TRUE)[1], encoding = "UTF-8")
once <- function() system.time(capture.output(statcheck(texts, messages = FALSE)))[["elapsed"]]
cat(min(replicate(3, once())))
"""


def scan(repliq: Path, path: Path, runs: int = 3) -> tuple[float, float]:
    """The least seconds of some runs, and the peak memory in MB."""
    seconds = []
    for _ in range(runs):
        with tempfile.NamedTemporaryFile("r") as peak:
            command = ["time", "-f%M", "-o", peak.name, str(repliq), "scan", "--json", str(path)]
            start = time.perf_counter()
            subprocess.run(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
            )
            seconds.append(time.perf_counter() - start)
            memory = int(peak.read()) / 1000
    return min(seconds), memory


def statcheck_rate(texts: list[str], folder: Path) -> float:
    path = folder / "lines.txt"
    path.write_text("".join(" ".join(text.splitlines()) + "\n" for text in texts))
    seconds = subprocess.check_output(["Rscript", "-e", STATCHECK, path], text=True)
    return path.stat().st_size / MB / float(seconds.split()[-1])


def repeated(texts: list[str], size: int) -> list[str]:
    mean = sum(len(text.encode()) for text in texts) / len(texts)
    return list(itertools.islice(itertools.cycle(texts), round(size / mean)))


def write_folder(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path)
    parser.add_argument("--repliq", default=Path(__file__).parents[1] / "target/release/repliq")
    options = parser.parse_args()
    texts = [json.loads(line)["text"] for line in options.abstracts.read_bytes().splitlines()]
    corpus = repeated(texts, 50 * MB)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peer = statcheck_rate(texts, folder)
        print(f"statcheck: {peer:.2f} MB/s")
        (folder / "one.txt").write_text("\n\n".join(corpus))
        records = (json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in corpus)
        (folder / "one.jsonl").write_text("".join(records))
        for label, path, size in (
            ("one text file", folder / "one.txt", 50),
            ("JSON Lines", folder / "one.jsonl", 50),
            (f"{len(corpus)} files", write_folder(folder / "all", corpus), 50),
            (f"{len(corpus[::4])} files", write_folder(folder / "some", corpus[::4]), 12.5),
        ):
            seconds, memory = scan(options.repliq, path)
            rate = size / seconds
            print(f"{label}: {rate:.0f} MB/s, {rate / peer:.0f} times statcheck, {memory:.0f} MB")
        figures = "".join(random.Random(1).choices("0123456789()[].,- ", k=5 * MB))
        for copies in (1, 10):
            (folder / "figures.txt").write_text(figures * copies)
            seconds, memory = scan(options.repliq, folder / "figures.txt", runs=1)
            print(f"{5 * copies} MB of digits and brackets: {seconds:.2f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
