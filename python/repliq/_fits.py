"""Test results and fits from SciPy, statsmodels and lifelines. None of these is imported."""

from typing import Any

from ._errors import AmbiguousError, IncompleteError, UnreadableError

_INTERCEPTS = {"const", "Intercept"}
_ONE_SIDED = ("less", "greater", "smaller", "larger")
# These may compare more than two groups, and do not say how many.
_WITHOUT_DF = {
    "F_onewayResult": '{"f": F, "df": groups - 1, "df2": n - groups}',
    **dict.fromkeys(
        ["KruskalResult", "FriedmanchisquareResult", "Power_divergenceResult"],
        '{"chi_square": statistic, "df": groups - 1}',
    ),
}
# What a coefficient is, by the model's class, or else by its family and link.
_MEASURES = {
    **dict.fromkeys(["Logit", "ConditionalLogit", "Binomial Logit"], "log odds ratio"),
    **dict.fromkeys(["PHReg", "CoxPHFitter", "CoxTimeVaryingFitter"], "log hazard ratio"),
    **dict.fromkeys(
        ["Poisson", "NegativeBinomial", "Poisson Log", "NegativeBinomial Log"], "log rate ratio"
    ),
    **dict.fromkeys(["Gamma Log", "Gaussian Log", "Tweedie Log"], "log ratio"),
    "Binomial Log": "log risk ratio",
}


def is_fit(result: Any) -> bool:
    """Whether it is a fitted model, and so has terms."""
    return hasattr(result, "bse") or hasattr(result, "standard_errors_")


def numbers(result: Any, term: str | int | None) -> dict[str, Any]:
    """Take from `result` the numbers that the library reads."""
    if is_fit(result):
        return _coefficient(result, term)
    kind = type(result).__name__
    if kind in ("OddsRatioResult", "RelativeRiskResult"):
        measure, name = ("OR", "statistic") if kind[0] == "O" else ("RR", "relative_risk")
        limits = dict(zip(["lower", "upper"], result.confidence_interval(), strict=True))
        return {"measure": measure, "estimate": getattr(result, name), "level": 95, **limits}
    if hasattr(result, "test_statistic") and hasattr(result, "degrees_of_freedom"):
        return {"chi_square": result.test_statistic, "df": result.degrees_of_freedom}
    if not hasattr(result, "pvalue"):
        raise UnreadableError(
            f'a {kind} is not a result; give text such as "P = 0.03", a SciPy test result '
            "or a fitted model, or give a table to annotate"
        )
    if getattr(result.pvalue, "size", 1) != 1:
        raise AmbiguousError("these are several tests; give their P values to prob_significant")
    if kind in _WITHOUT_DF:
        raise IncompleteError(f"a {kind} lacks its degrees of freedom; give {_WITHOUT_DF[kind]}")
    return _test(result)


def _test(test: Any) -> dict[str, Any]:
    if getattr(test, "_standard_error", None) is not None:
        distance = test.statistic * test._standard_error
        # The value that was tested against is not kept, but it is the estimate less the distance.
        null = float(f"{test._estimate - distance:.10g}")
        if not abs(null) > 1e-9 * abs(distance):
            return {"t": test.statistic, "df": test.df, "estimate": distance}
        spread = {"se": test._standard_error, "df": test.df}
        return {"measure": "mean", "estimate": test._estimate, "null": null, **spread}
    if hasattr(test, "dof"):
        return {"chi_square": test.statistic, "df": test.dof}
    if getattr(test, "df", None) is not None:
        is_chi_square = getattr(test, "distribution", None) in ("chi2", "chisquare")
        return {"chi_square" if is_chi_square else "t": test.statistic, "df": test.df}
    if type(test).__name__ == "PearsonRResult" and hasattr(test, "_n"):
        return {"r": test.statistic, "n": test._n}
    if hasattr(test, "slope") and 0 < abs(test.rvalue) < 1:
        # A line does not say how many points it has, but t = r·sqrt(df / (1 - r²)).
        df = round((test.slope / test.stderr / test.rvalue) ** 2 * (1 - test.rvalue**2))
        return {"estimate": test.slope, "se": test.stderr, "df": df, "n": df + 2}
    alternative = getattr(test, "alternative", getattr(test, "_alternative", None))
    return {"p": test.pvalue, "one_sided": alternative in _ONE_SIDED}


def _coefficient(fit: Any, term: str | int | None) -> dict[str, Any]:
    is_lifelines = hasattr(fit, "standard_errors_")
    model = fit if is_lifelines else fit.model
    estimates, errors = (
        (fit.params_, fit.standard_errors_) if is_lifelines else (fit.params, fit.bse)
    )
    if estimates.ndim != 1 or getattr(getattr(estimates, "index", None), "nlevels", 1) != 1:
        raise AmbiguousError('the model has several equations; give {"estimate": b, "se": s}')
    names = list(estimates.index if hasattr(estimates, "index") else model.exog_names)
    at, kind = _place(names, term), type(model).__name__
    found = {"estimate": list(estimates)[at], "se": list(errors)[at]}
    if getattr(fit, "use_t", False):
        found["df"] = getattr(fit, "df_resid_inference", None) or fit.df_resid
    if kind in ("OLS", "Logit", "Probit"):
        found["n"] = fit.nobs
    if kind in ("GLM", "GEE"):
        kind = f"{type(model.family).__name__} {type(model.family.link).__name__}"
    is_effect = names[at] not in {*_INTERCEPTS, "alpha"}
    return {**found, "measure": _MEASURES.get(kind) if is_effect else None}


def _place(names: list[str], term: str | int | None) -> int:
    slopes = [name for name in names if name not in _INTERCEPTS] or names
    if term is None and len(slopes) == 1:
        return names.index(slopes[0])
    if isinstance(term, int) and -len(names) <= term < len(names):
        return term
    if isinstance(term, str) and term in names:
        return names.index(term)
    cause = "the model has several terms" if term is None else f"the model has no term {term!r}"
    raise AmbiguousError(f"term: {cause}; choose one of {', '.join(map(str, names))}")
