import os
import signal
import threading
import time

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import ndtr, ndtri

import repliq

rng = np.random.default_rng(3)
P = np.concatenate([rng.uniform(size=100_000), 10 ** rng.uniform(-300, 0, 100_000), [0, 1]])


def llewelyn(p, c=1.0, alpha=0.05):
    return ndtr(-ndtri(p / 2) / np.sqrt(1 + 1 / c) + ndtri(alpha / 2))


def test_agrees_with_scipy_on_any_number_of_threads():
    z = -ndtri(P / 2)
    assert_allclose(repliq.prob_significant(P), llewelyn(P), rtol=1e-13)
    assert_allclose(repliq.prob_same_sign(z=-z), ndtr(z / np.sqrt(2)), rtol=1e-13)
    assert_allclose(repliq.prob_true_direction(P), 1 - P / 2, rtol=1e-13)
    assert_array_equal(repliq.prob_significant(P, threads=1), repliq.prob_significant(P, threads=3))


def test_agrees_with_single_answers():
    given = {"relative_size": 2, "alpha": 0.01}
    answer = repliq.assess("z = 2.7", track="trials", heterogeneity=0.3, **given)
    chance = repliq.track_significant(z=2.7, track="trials", **given)
    assert chance == pytest.approx(answer.track_record.significant, rel=1e-13)
    chance = repliq.track_same_sign(z=2.7, track="trials", relative_size=2)
    assert chance == pytest.approx(answer.track_record.same_sign, rel=1e-13)
    chance = repliq.prob_significant(z=2.7, model="predictive", heterogeneity=0.3, **given)
    assert chance == pytest.approx(answer.models.predictive.significant, rel=1e-13)


def test_broadcasts():
    p, c, alpha = P[:6].reshape(2, 3, 1), np.array([0.5, 2, np.inf]), np.array([[0.01], [0.1]])
    answers = repliq.prob_significant(p, relative_size=c, alpha=alpha[:, None])
    assert_allclose(answers, llewelyn(p, c, alpha[:, None]), rtol=1e-13, strict=True)
    assert_allclose(repliq.prob_significant(0.03, relative_size=c), llewelyn(0.03, c), strict=True)
    sizes = 1 + np.arange(len(P)) % 7
    assert_allclose(repliq.prob_significant(P, relative_size=sizes), llewelyn(P, sizes), rtol=1e-13)
    assert repliq.prob_significant(np.empty((0, 3)), relative_size=c).shape == (0, 3)
    assert type(repliq.prob_significant(np.float32(0.5))) is float


@pytest.mark.parametrize(
    "p",
    [
        P[:60:3],
        P[:12].reshape(3, 4).T,
        P[:9].astype(np.float32),
        P[:9].astype(">f8"),
        np.frombuffer(b"x" + P[:9].tobytes(), offset=1),
        [[0.5, 1], [0, 1e-300]],
    ],
)
def test_takes_any_layout(p):
    assert_allclose(repliq.prob_significant(p), llewelyn(np.array(p, float)), rtol=1e-13)


@pytest.mark.parametrize(
    "p",
    [
        [0.05, None],
        [0.05, np.nan],
        np.ma.array([0.05, 7.0], mask=[False, True]),
        pd.Series([0.05, None], dtype="Float64"),
        pd.Series([0.05, pd.NA], dtype=object),
        pl.Series([0.05, None]),
        pa.array([0.05, None]),
    ],
)
def test_missing_values_give_nan(p):
    assert_allclose(repliq.prob_significant(p), [llewelyn(0.05), np.nan])


def test_missing_settings_give_nan():
    for name in "relative_size", "alpha":
        assert list(np.isnan(repliq.prob_significant(0.05, **{name: [0.5, np.nan]}))) == [0, 1]
        assert np.isnan(repliq.prob_significant([0.05], **{name: np.nan})).all()


def test_a_required_size_reaches_its_target():
    z, target = np.array([2.9, 3.5, 5.0]), np.array([[0.5], [0.8]])
    size = repliq.required_size(z=z, target=target)
    assert_allclose(repliq.prob_significant(z=z, relative_size=size), target + 0 * z, rtol=1e-9)
    size = repliq.track_required_size(z=4, target=0.6)
    assert repliq.track_significant(z=4, relative_size=size) == pytest.approx(0.6)
    assert_array_equal(repliq.required_size([0.05, np.nan]), [np.inf, np.nan])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "no results"),
        ({"p": 0.1, "z": 1}, "both"),
        ({"p": np.append(P, 1.5)}, "not 1.5"),
        ({"p": -np.inf}, "between 0 and 1"),
        ({"p": ["< .001"]}, "annotate"),
        ({"p": [1j]}, "not numbers"),
        ({"p": [[0.1], [0.1, 0.2]]}, "give numbers"),
        ({"p": [0.1, 0.2], "relative_size": [1, 2, 3]}, "broadcast"),
        ({"p": [0.1, 0.2], "relative_size": [1, 0]}, "above 0"),
        ({"p": 0.1, "alpha": 1}, "level"),
        ({"p": 0.1, "model": "best"}, "predictive"),
        ({"p": 0.1, "shrinkage": 0.2}, "has no shrinkage"),
        ({"p": 0.1, "threads": 0}, "threads"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(repliq.RepliqError, match=words):
        repliq.prob_significant(**arguments)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_another_thread_runs_and_its_ctrl_c_stops_the_work():
    def work(count):
        start = time.process_time()
        repliq.required_size(z=np.full(count, 6.0), model="cochrane_prior", threads=1)
        return time.process_time() - start

    # Left alone it would take 60 seconds of the processor, however busy the machine is.
    count = int(1000 * 60 / work(1000))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        work(count)
    signal.signal(signal.SIGINT, before)
    assert time.process_time() - start < 30


def test_series_with_different_indexes_are_not_paired_by_position():
    p, size = pd.Series([0.05, 0.01], ["a", "b"]), pd.Series([10, 1], ["b", "a"])
    with pytest.raises(repliq.AmbiguousError, match="indexes"):
        repliq.prob_significant(p, relative_size=size)
