# Tests, fitted models and tables as the library's inputs.

as_result <- function(x, term) {
  if (is.object(x) && !inherits(x, c("factor", "htest"))) {
    return(coefficient(x, term))
  }
  if (!is.null(term)) {
    refuse("ambiguous", "term: only a fitted model has terms; leave it out")
  }
  if (inherits(x, "htest")) {
    return(test_result(x))
  }
  if (is.null(names(x)) || is.character(x)) printed_result(x) else as.list(x)
}

printed_result <- function(x) {
  if (is.numeric(x) || length(x) != 1 || is.na(x)) {
    advice <- "give one, such as \"P = 0.03\"; for many, use prob_significant or annotate"
    refuse("unreadable", "this is not one result as text; ", advice)
  }
  as.character(x)
}

as_results <- function(x, term) {
  if (is.data.frame(x)) {
    return(list(as_table(x)))
  }
  if (is.character(x) && length(x) == 1) {
    return(as_texts_or_paths(x))
  }
  if (inherits(x, "rma.uni")) {
    return(list(as_table(data.frame(study = x$slab[x$not.na], yi = x$yi, vi = x$vi))))
  }
  lapply(if (is.object(x) && !is.factor(x)) list(x) else x, as_result, term)
}

test_result <- function(test) {
  statistic <- unname(test$statistic)
  df <- unname(test$parameter)
  kind <- paste(c(names(test$statistic), length(df)), collapse = " ")
  if (identical(names(test$estimate), "cor")) {
    list(r = test$estimate, df = df)
  } else if (kind == "t 1") {
    # The estimate is taken from the value that it was tested against.
    list(t = statistic, df = df, estimate = if (!is.null(test$stderr)) statistic * test$stderr)
  } else if (grepl("squared 1$", kind)) {
    list(chi_square = statistic, df = df)
  } else if (kind == "F 2" && is.null(test$alternative)) {
    list(f = statistic, df = df[1], df2 = df[2])
  } else {
    list(p = test$p.value, one_sided = isTRUE(test$alternative %in% c("less", "greater")))
  }
}

coefficient <- function(fit, term) {
  estimates <- if (is.list(fit) || isS4(fit)) stats::coef(fit)
  if (!is.numeric(estimates) || is.null(names(estimates))) {
    advice <- "give text such as \"P = 0.03\", a test, or a model with one response"
    refuse("unreadable", "a ", class(fit)[1], " is not a result; ", advice)
  }
  term <- chosen_term(names(estimates), term)
  if (is.na(estimates[[term]])) {
    refuse("incomplete", "term: the model could not estimate ", term, "; choose another")
  }
  se <- sqrt(stats::vcov(fit)[term, term])
  list(
    estimate = estimates[[term]],
    se = se,
    df = degrees_of_freedom(fit, match(term, names(estimates)))
  )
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

# NULL where the model's own summary uses the normal distribution.
degrees_of_freedom <- function(fit, place) {
  if (inherits(fit, "rma")) {
    df <- rep_len(as.double(fit$ddf), place)[place]
    return(if (is.finite(df)) df)
  }
  uses_t <- inherits(fit, c("lm", "nls")) && "t value" %in% colnames(stats::coef(summary(fit)))
  if (uses_t) stats::df.residual(fit)
}

as_paths <- function(x) {
  if (!is.character(x)) {
    refuse("unreadable", "a ", class(x)[1], " is not a file's name; give one as text")
  }
  lapply(path.expand(x), \(path) list(path = path))
}

as_tables <- function(x) {
  lapply(if (is.data.frame(x)) list(x) else x, as_table)
}

# Names a file, or writes a frame, a list of columns or one column as CSV.
as_table <- function(x) {
  if (is.character(x) && length(x) == 1) {
    return(as_paths(x)[[1]])
  }
  columns <- if (is.list(x) || is.matrix(x)) x else list(values = x)
  columns <- if (is.matrix(columns)) as.data.frame(columns) else columns
  cells <- lapply(columns, \(column) {
    exact <- is.double(column) && is.numeric(column)
    text <- if (exact) sprintf("%.17g", column) else quoted(column)
    `length<-`(text, max(lengths(columns)))
  })
  header <- paste(
    quoted(if (is.null(names(cells))) seq_along(cells) else names(cells)),
    collapse = ","
  )
  rows <- do.call(paste, c(unname(cells), sep = ","))
  list(name = "data", text = paste(c(header, rows), collapse = "\n"))
}

quoted <- function(x) {
  paste0("\"", gsub("\"", "\"\"", x, fixed = TRUE), "\"")
}

as_texts_or_paths <- function(x) {
  expanded <- \(text) if (grepl("^~[^\n]*$", text)) path.expand(text) else text
  lapply(as.character(x), \(text) list(text_or_path = if (is.na(text)) "" else expanded(text)))
}
