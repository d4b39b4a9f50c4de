# Tests and fitted models as the library's inputs.

is_fit <- function(x) {
  is.object(x) && !inherits(x, c("factor", "htest", "survdiff", "data.frame", "repliq"))
}

has_fit <- function(x) {
  is_fit(x) || (is.list(x) && !is.object(x) && any(vapply(x, is_fit, NA)))
}

as_result <- function(x, term) {
  if (is_fit(x)) {
    coefficient(x, term)
  } else if (inherits(x, "htest")) {
    test_result(x)
  } else if (inherits(x, "survdiff")) {
    list(chi_square = x$chisq, df = length(x$n) - 1)
  } else if (is.data.frame(x)) {
    refuse("unreadable", "a data frame is not a result; give it to annotate or pool")
  } else if (is.list(x) && is.list(x[["read"]])) {
    list(read = x$read[c("description", "measure", "null")])
  } else if (is.null(names(x)) || (is.character(x) && length(x) == 1)) {
    printed_result(x)
  } else {
    as.list(x)
  }
}

printed_result <- function(x) {
  if (is.numeric(x) || length(x) != 1 || is.na(x)) {
    advice <- "give one, such as \"P = 0.03\"; for many, use prob_significant or annotate"
    refuse("unreadable", "this is not one result as text; ", advice)
  }
  unname(as.character(x))
}

as_results <- function(x, term) {
  if (inherits(x, c("rma.uni", "rma.mh", "rma.peto"))) {
    kept <- if (is.null(x$not.na.yivi)) x$not.na else x$not.na.yivi
    x <- list2DF(list(study = x$slab[kept], yi = x$yi, vi = x$vi))
  }
  if (is.data.frame(x)) {
    return(list(as_table(as_ratios(x))))
  }
  if (is.character(x) && length(x) == 1) {
    return(as_texts_or_paths(unname(x)))
  }
  if (is.object(x) && !is.factor(x)) {
    advice <- "give it to assess, or give a list of results"
    refuse("incomplete", "a ", class(x)[1], " is one result, so there is nothing to pool; ", advice)
  }
  Map(labelled, lapply(x, as_result, term), if (is.null(names(x))) "" else names(x))
}

labelled <- function(result, label) {
  if (!nzchar(label) || (is.list(result) && !is.null(result$read))) {
    result
  } else if (is.character(result)) {
    list(name = label, text = result)
  } else {
    c(result, label = label)
  }
}

# metafor's measures that are logarithms of a ratio.
log_ratios <- c(OR = "OR", PETO = "OR", RR = "RR", IRR = "IRR", ROM = "ratio")

# escalc's logarithms as the ratios that they stand for, so that a range or a null is one too.
as_ratios <- function(studies) {
  measure <- log_ratios[toString(attr(studies[["yi"]], "measure"))]
  if (is.na(measure) || is.null(studies[["vi"]])) {
    return(studies)
  }
  reach <- stats::qnorm(0.975) * sqrt(c(studies$vi))
  ratios <- lapply(list(0, -reach, reach), \(by) exp(c(studies$yi) + by))
  labels <- as.list(studies)[intersect(names(studies), c("study", "slab", "author", "year"))]
  c(labels, stats::setNames(ratios, c(measure, "lower", "upper")))
}

test_result <- function(test) {
  statistic <- unname(test$statistic)
  df <- unname(test$parameter)
  kind <- paste(c(names(test$statistic), length(df)), collapse = " ")
  if (identical(names(test$estimate), "cor")) {
    list(r = unname(test$estimate), df = df)
  } else if (kind == "t 1") {
    t_result(statistic, df, test$stderr, unname(test$null.value))
  } else if (grepl("squared 1$", kind)) {
    list(chi_square = statistic, df = df)
  } else if (kind == "F 2" && is.null(test$alternative)) {
    list(f = statistic, df = df[1], df2 = df[2])
  } else {
    list(p = test$p.value, one_sided = isTRUE(test$alternative %in% c("less", "greater")))
  }
}

t_result <- function(statistic, df, se, null) {
  if (is.null(se) || !isTRUE(null != 0)) {
    return(list(t = statistic, df = df, estimate = if (!is.null(se)) statistic * se))
  }
  list(measure = "mean", estimate = null + statistic * se, se = se, df = df, null = null)
}

coefficient <- function(fit, term) {
  found <- all_coefficients(fit)
  term <- chosen_term(names(found$estimate), term)
  place <- match(term, names(found$estimate))
  if (is.na(found$estimate[[place]])) {
    refuse("incomplete", "term: the model could not estimate ", term, "; choose another")
  }
  own <- lapply(found, \(each) unname(rep_len(each, length(found$estimate))[place]))
  is_unweighted <- class(fit)[1] %in%
    c("lm", "aov", "glm") &&
    all(stats::weights(fit) == 1, na.rm = TRUE)
  c(
    Filter(is.finite, own),
    measure = measure_of(fit, term),
    n = if (is_unweighted) stats::nobs(fit)
  )
}

# Each coefficient's estimate and SE, and its df: NA where the model's own summary uses z.
all_coefficients <- function(fit) {
  if (inherits(fit, "rma")) {
    df <- c(as.double(fit$ddf), NA)[seq_len(max(1, length(fit$ddf)))]
    terms <- if (length(fit$se) == 1) "intrcpt" else names(stats::coef(fit))
    return(list(estimate = stats::setNames(c(fit$beta), terms), se = fit$se, df = df))
  }
  if (inherits(fit, c("merMod", "lme"))) {
    return(fixed_effects(stats::coef(summary(fit))))
  }
  estimates <- if (is.list(fit) || isS4(fit)) stats::coef(fit)
  if (!is.numeric(estimates) || is.null(names(estimates))) {
    advice <- "give text such as \"P = 0.03\", a test, or a model with one response"
    refuse("unreadable", "a ", class(fit)[1], " is not a result; ", advice)
  }
  se <- sqrt(diag(stats::vcov(fit)))[names(estimates)]
  list(estimate = estimates, se = se, df = if (uses_t(fit)) stats::df.residual(fit) else NA)
}

fixed_effects <- function(table) {
  df <- intersect(c("df", "DF"), colnames(table))
  if (length(df) == 0 && "t value" %in% colnames(table)) {
    refuse("incomplete", "lme4 gives no degrees of freedom; fit the model with lmerTest::lmer")
  }
  estimate <- stats::setNames(table[, 1], rownames(table))
  list(estimate = estimate, se = table[, 2], df = if (length(df) > 0) table[, df] else NA)
}

uses_t <- function(fit) {
  if (inherits(fit, "gam")) {
    isTRUE(fit$scale.estimated)
  } else if (inherits(fit, "glm")) {
    "t value" %in% colnames(stats::coef(summary(fit)))
  } else {
    inherits(fit, c("lm", "nls"))
  }
}

# The ratio whose logarithm a coefficient is, if it is one.
measure_of <- function(fit, term) {
  ratio <- if (inherits(fit, "rma")) {
    ratio <- log_ratios[toString(attr(fit$yi, "measure"))]
    if (is.na(ratio)) {
      NULL
    } else if (length(fit$se) == 1) {
      ratio
    } else {
      "ratio"
    }
  } else if (inherits(fit, "coxph")) {
    if (inherits(fit, "clogit")) "OR" else "HR"
  } else if (inherits(fit, c("glm", "glmerMod")) && term != "(Intercept)") {
    ratio_of(stats::family(fit))
  }
  if (!is.null(ratio)) paste("log", ratio)
}

ratio_of <- function(family) {
  kind <- sub("^quasi", "", family$family)
  of_log <- switch(kind, binomial = "RR", poisson = "IRR", "ratio")
  switch(family$link, logit = "OR", log = of_log)
}

chosen_term <- function(names, term) {
  slopes <- if (length(names) == 1) names else setdiff(names, c("(Intercept)", "intrcpt"))
  chosen <- if (is.null(term)) {
    slopes
  } else if (is.numeric(term)) {
    names[term]
  } else {
    term
  }
  if (length(chosen) == 1 && chosen %in% names) {
    return(chosen)
  }
  cause <- if (is.null(term)) "several terms" else paste("no term", toString(term))
  refuse("ambiguous", "term: the model has ", cause, "; choose one of ", toString(names))
}
