import copy
import doctest
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import stats

import repliq

CASES = json.loads((Path(__file__).parents[2] / "tests/cases.json").read_text("utf-8"))
TRIAL = "HR 0.80 (95% CI 0.65 to 0.98)"


def call(case):
    inputs = [given if isinstance(given, str) else Path(given["path"]) for given in case["inputs"]]
    inputs = [inputs] if case["command"] in ("pool", "diagnose") else inputs
    return getattr(repliq, case["command"])(*inputs, **case["options"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['command']} {case['inputs']}")
def test_the_shared_cases(case):
    if "refused" in case:
        with pytest.raises(repliq.RepliqError, match=re.escape(case["refused"])):
            call(case)
        return
    answer = call(case)
    for path, expected in case["expect"].items():
        found = answer
        for step in path.split("."):
            found = found[int(step)] if step.isdigit() else getattr(found, step)
        near = pytest.approx(expected, rel=1e-10, abs=0) if type(expected) is float else expected
        assert found == near, path


def test_the_installed_command_gives_the_same_answer():
    command = [Path(sys.executable).with_name("repliq"), TRIAL, "--range", "..0.9", "--json"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    assert repliq.assess(TRIAL, range=(None, 0.9)).to_dict() == json.loads(printed)
    assert subprocess.run([command[0], "0.03"], check=False).returncode == 2


def test_answers_are_typed_and_survive_copying():
    answer = repliq.assess(TRIAL + ", P = 0.5")
    assert isinstance(answer, repliq.Answer)
    assert isinstance(answer.read, repliq.answers.Read)
    assert isinstance(answer.notes[0], repliq.answers.Note)
    for twin in pickle.loads(pickle.dumps(answer)), copy.deepcopy(answer):
        assert twin == answer and str(twin) == str(answer) and twin.plot().svg


def test_an_answer_shows_itself_with_advice_in_python_and_text_as_text():
    answer = repliq.assess_data({"<b>": [1.2, 2.4, 1.3, 0.2]})
    assert 'track="trials"' in repr(answer) and "--" not in repr(answer)
    page = answer._repr_html_()
    assert "<table>" in page and "&lt;b&gt;" in page and "<b>" not in page


def test_figures(tmp_path):
    figure = repliq.assess(TRIAL).plot(tmp_path / "trial.png")
    assert (tmp_path / "trial.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in figure._repr_svg_()
    with pytest.raises(repliq.UnreadableError, match="svg"):
        figure.save(tmp_path / "trial.doc")


def test_a_figure_is_of_the_answer_and_does_no_work_again(tmp_path):
    source, copied = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("p\n0.03\n0.2\n")
    summary = repliq.table(source, copied, add="prob_significant")
    assert list(pd.read_csv(copied)) == ["p", "prob_significant"]
    source.unlink()
    copied.unlink()
    assert "<svg" in summary.plot().svg and not copied.exists()


def test_options_take_the_values_of_python_and_numpy():
    typed = repliq.assess(TRIAL, relative_size="inf", range="..0.9", grid=101, known_sd=True)
    given = {"range": np.array([-np.inf, 0.9]), "grid": np.int64(101), "known_sd": np.True_}
    assert repliq.assess(TRIAL, relative_size=np.inf, **given).llewelyn == typed.llewelyn


@pytest.mark.parametrize(
    ("result", "options", "kind", "words"),
    [
        ("0.03", {}, repliq.AmbiguousError, "`P = 0.03`"),
        (0.03, {}, repliq.UnreadableError, '"P = 0.03"'),
        (None, {}, repliq.UnreadableError, "not a result"),
        ({"beta": 1}, {}, repliq.UnreadableError, "no `beta`.*estimate"),
        ({"t": 2.0}, {}, repliq.IncompleteError, "df"),
        (TRIAL, {"alpha": 2}, repliq.ImpossibleError, "^alpha: "),
        (TRIAL, {"alpha": np.nan}, repliq.RepliqError, "^alpha: "),
        (TRIAL, {"range": (1, 2, 3)}, repliq.UnreadableError, "two ends"),
        (TRIAL, {"track": "nowhere.json"}, repliq.FileError, "general or trials"),
    ],
)
def test_refusals(result, options, kind, words):
    with pytest.raises(kind, match=words) as caught:
        repliq.assess(result, **options)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), ValueError)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_observations_come_in_any_table(kind):
    before, after = [14.8, 15.2, 13.9, 16.1, None], [14.1, 15.0, 14.2, 15.2, 13.0]
    answer = repliq.assess_data(kind({"before": before, "after": after}), paired=True)
    assert answer.read.p == pytest.approx(stats.ttest_rel(before[:4], after[:4]).pvalue, rel=1e-12)


def test_one_sample_may_be_a_list_or_an_array():
    values = np.array([1.234, 2.345, 1.125, 0.001, 1.777])
    for given in values, list(values), pd.Series(values), pl.Series(values):
        expected = stats.ttest_1samp(values, 0).pvalue
        assert repliq.assess_data(given).read.p == pytest.approx(expected, rel=1e-12)


def test_a_scan_tells_texts_from_files_and_keeps_what_it_can_read():
    found = repliq.scan(["P=0.03", "examples/abstract.txt", "missing.pdf"])
    assert {result.file for result in found.results} == {"text 1", "examples/abstract.txt"}
    assert found.unanswered[0].status == "no_test" and "missing.pdf" in found.notes[0].message
    assert "<svg" in found.plot().svg and repliq.scan("Nothing was found.").results == []
    with pytest.raises(repliq.FileError, match="missing.pdf"):
        repliq.scan("missing.pdf")


def test_the_examples_of_the_manual(project, tmp_path, monkeypatch):
    shutil.copytree("examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = (project / "docs/python.md").read_text("utf-8")
    blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(blocks, {}, "python.md", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 10 and outcome.failed == 0
    assert doctest.testmod(repliq).failed == 0


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_a_table_and_leaves_its_output_as_it_was(tmp_path):
    endless, output = tmp_path / "endless.csv", tmp_path / "out.csv"
    os.mkfifo(endless)
    output.write_text("kept")
    rows = "echo p; yes 0.03 | head -n 500000; kill -INT $PPID; yes 0.03 | head -n 100000000"
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    writer = subprocess.Popen(["sh", "-c", f'({rows}) >"$0"', endless])
    with writer, pytest.raises(KeyboardInterrupt):
        repliq.table(endless, output)
    signal.signal(signal.SIGINT, before)
    assert output.read_text() == "kept"
    assert sorted(tmp_path.iterdir()) == [endless, output]


def test_texts_keep_their_names_and_a_missing_file_is_no_text(tmp_path, monkeypatch):
    abstracts = pd.Series(["Pain fell (P = 0.03).", None, "z = 2.1"], index=["Lee", "Diaz", "Chan"])
    assert [found.file for found in repliq.scan(abstracts).results] == ["Lee", "Chan"]
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(repliq.RepliqError, match="my abstract.txt"):
        repliq.scan("~/my abstract.txt")
    (tmp_path / "my abstract.txt").write_text("z = 2.1")
    assert len(repliq.scan("~/my abstract.txt").results) == 1


def test_observations_may_be_a_matrix_and_categories_set_the_order():
    pairs = np.array([[1.2, 2.3], [0.2, 1.1], [3, 0.5]])
    paired = repliq.assess_data(pairs, paired=True)
    assert paired.read.p == pytest.approx(stats.ttest_rel(*pairs.T).pvalue)
    arm = pd.Categorical(["old"] * 3 + ["new"] * 3, ["new", "old"])
    frame = pd.DataFrame({"arm": arm, "score": [1.5, 2, 3, 5, 6, 8]})
    assert repliq.assess_data(frame, group_by="arm").read.estimate > 0
