import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import repliq

rng = np.random.default_rng(7)
X = rng.normal(0.4, 1, 25)
Y = 0.4 * X + rng.normal(-0.5, 1.2, 25)
DATA = pd.DataFrame({"x": X, "y": Y, "w": rng.normal(size=25), "site": np.arange(25) % 5})


@pytest.mark.parametrize(
    "test",
    [
        stats.ttest_ind(X, Y, equal_var=False),
        stats.ttest_rel(Y, X),
        stats.ttest_1samp(X, 0.9),
        stats.linregress(X, Y),
        stats.spearmanr(X, Y),
        stats.mannwhitneyu(X, Y),
        stats.fisher_exact([[15, 85], [28, 72]]),
        stats.chi2_contingency([[15, 85], [28, 72]]),
        stats.binomtest(14, 20),
    ],
    ids=lambda test: type(test).__name__,
)
def test_a_test_keeps_its_p_value(test):
    assert repliq.assess(test).read.p == pytest.approx(test.pvalue, rel=1e-9)


def test_a_t_test_keeps_its_units_whatever_its_alternative():
    test = stats.ttest_ind(Y, X)
    answer = repliq.assess(stats.ttest_ind(Y, X, alternative="less"))
    assert answer.read.estimate == pytest.approx(Y.mean() - X.mean())
    assert (answer.interval.low, answer.interval.high) == pytest.approx(test.confidence_interval())
    assert answer.read.p == pytest.approx(test.pvalue)


def test_a_correlation_is_read_with_its_size():
    test = stats.pearsonr(X, Y)
    assert repliq.assess(test).read.z == pytest.approx(repliq.assess(f"r(23) = {test[0]}").read.z)
    assert repliq.assess(test).read.p == pytest.approx(test.pvalue, rel=0.02)


def test_a_one_sided_p_value_is_read_as_one():
    test = stats.binomtest(14, 20, alternative="greater")
    assert repliq.assess(test).llewelyn.true_direction == pytest.approx(1 - test.pvalue)


@pytest.mark.parametrize(
    "fit",
    [
        smf.ols("y ~ x + w", DATA).fit(),
        smf.ols("y ~ x + w", DATA).fit(cov_type="HC3"),
        smf.ols("y ~ x", DATA).fit(cov_type="cluster", cov_kwds={"groups": DATA.site}, use_t=True),
    ],
)
def test_a_coefficient_keeps_its_p_value_and_interval(fit):
    answer = repliq.assess(fit, term="x")
    assert answer.read.p == pytest.approx(fit.pvalues["x"], rel=1e-9)
    assert [answer.interval.low, answer.interval.high] == pytest.approx(
        list(fit.conf_int().loc["x"])
    )


@pytest.mark.parametrize(
    ("measure", "fit"),
    [
        ("odds_ratio", smf.logit("I(1 * (y > 0)) ~ x + w", DATA).fit(disp=False)),
        ("rate_ratio", smf.glm("site ~ x", DATA, family=sm.families.Poisson()).fit()),
        ("hazard_ratio", smf.phreg("np.exp(y) ~ x", DATA).fit()),
    ],
)
def test_a_logarithm_is_read_as_its_ratio(measure, fit):
    at = list(fit.model.exog_names).index("x")
    b, se = np.asarray(fit.params)[at], np.asarray(fit.bse)[at]
    read = repliq.assess(fit, term="x", null=1.3).read
    assert read.measure == measure
    assert (read.estimate, read.z) == pytest.approx((np.exp(b), (b - np.log(1.3)) / se), rel=1e-9)


def test_a_line_and_a_mean_keep_their_units():
    line = repliq.assess(stats.linregress(X, Y)).interval
    assert [line.low, line.high] == pytest.approx(
        list(smf.ols("y ~ x", DATA).fit().conf_int().loc["x"])
    )
    test = stats.ttest_1samp(X, 0.9)
    answer = repliq.assess(test)
    assert answer.read.null == 0.9
    assert (answer.interval.low, answer.interval.high) == pytest.approx(test.confidence_interval())


def test_an_answer_or_a_found_result_can_be_given_again():
    answer = repliq.assess("15/100 vs 28/100", contrast="risk-ratio", null=0.9)
    assert repliq.plan_replication(answer).read.z == answer.read.z
    found = repliq.scan("Fewer died (HR 0.80, 95% CI 0.65 to 0.98).").results[0]
    assert repliq.plan_replication(found).read.z == found.read.z


def test_numbers_may_be_a_ratio_with_its_interval():
    numbers = {"measure": "HR", "estimate": 0.8, "lower": 0.65, "upper": 0.98}
    assert repliq.assess(numbers).llewelyn == repliq.assess("HR 0.80 (0.65 to 0.98)").llewelyn
    pool = repliq.pool({"Lee": numbers, "Chan": "HR 0.9 (95% CI 0.7 to 1.16)"})
    assert [study.label for study in pool.studies] == ["Lee", "Chan"]


def test_a_term_is_needed_only_where_there_is_a_choice():
    plain = sm.OLS(Y, sm.add_constant(X)).fit()
    assert repliq.assess(plain) == repliq.assess(plain, term=1) == repliq.assess(plain, term="x1")
    for term in None, "z", 3:
        with pytest.raises(repliq.AmbiguousError, match="Intercept, x, w"):
            repliq.assess(smf.ols("y ~ x + w", DATA).fit(), term=term)


def test_several_tests_or_a_failed_one_are_refused():
    failed = stats.ttest_1samp([1, 2, np.nan], 0)
    for test in stats.ttest_1samp(np.c_[X, Y], 0), failed, stats.f_oneway(X, Y, X + Y):
        with pytest.raises(repliq.RepliqError):
            repliq.assess(test)


def test_fits_can_be_pooled_and_compared():
    halves = [smf.ols("y ~ x", half).fit(use_t=False) for half in (DATA[:12], DATA[12:])]
    b, se = np.array([[fit.params["x"], fit.bse["x"]] for fit in halves]).T
    for studies in halves, pd.DataFrame({"estimate": b, "se": se}):
        assert repliq.pool(studies).pooled.read.estimate == pytest.approx(
            np.average(b, None, se**-2)
        )
    q_p = 2 * stats.norm.sf(abs(b[0] - b[1]) / np.hypot(*se))
    assert repliq.compare(*halves, term="x").q_p == pytest.approx(q_p)
