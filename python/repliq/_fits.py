"""SciPy's test results and statsmodels' fits as results. Neither library is imported."""

from typing import Any

from ._errors import AmbiguousError, UnreadableError

_INTERCEPTS = {"const", "Intercept"}


def numbers(result: Any, term: str | int | None) -> dict[str, Any]:
    """Take from `result` the numbers that the library reads."""
    if hasattr(result, "bse"):
        return _coefficient(result, term)
    if term is not None:
        raise AmbiguousError("term: only a fitted model has terms; leave it out")
    if not hasattr(result, "pvalue"):
        raise UnreadableError(
            f"a {type(result).__name__} is not a result; "
            'give text such as "P = 0.03", a SciPy test result or a statsmodels fit'
        )
    if getattr(result.pvalue, "size", 1) != 1:
        raise AmbiguousError("these are several tests; give their P values to prob_significant")
    return _test(result)


def _test(test: Any) -> dict[str, Any]:
    if hasattr(test, "df"):
        t = {"t": test.statistic, "df": test.df}
        se = getattr(test, "_standard_error", None)
        return t if se is None else {**t, "estimate": test.statistic * se}
    if hasattr(test, "dof"):
        return {"chi_square": test.statistic, "df": test.dof}
    if type(test).__name__ == "PearsonRResult" and hasattr(test, "_n"):
        return {"r": test.statistic, "n": test._n}
    alternative = getattr(test, "alternative", getattr(test, "_alternative", None))
    p = {"p": float(test.pvalue), "one_sided": alternative in ("less", "greater")}
    # A regression line does not say how many points it has, which its P value allows for.
    return {**p, "estimate": test.slope} if hasattr(test, "slope") else p


def _coefficient(fit: Any, term: str | int | None) -> dict[str, Any]:
    if fit.params.ndim != 1:
        raise AmbiguousError('the model has several equations; give {"estimate": b, "se": s}')
    names = list(getattr(fit.params, "index", fit.model.exog_names))
    at = _place(names, term)
    df = (getattr(fit, "df_resid_inference", None) or fit.df_resid) if fit.use_t else None
    return {"estimate": list(fit.params)[at], "se": list(fit.bse)[at], "df": df}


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
