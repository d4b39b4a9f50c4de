# The functions of many results: vectors and data frames.

# `only_p` is p if nothing else was given. That usual call must not pay for reading the rest.
apply_to_each <- function(name, only_p, given) {
  if (is.double(only_p) && is.null(attributes(only_p))) {
    return(native(.Call(wrap__native_apply, name, only_p, NULL, double(), double(), NULL)))
  }
  is_vector <- names(given) %in% c("p", "z", "relative_size", "target", "alpha")
  vectors <- Filter(Negate(is.null), given[is_vector])
  size <- recycled_length(lengths(vectors))
  numbers <- Map(doubles, vectors, names(vectors), size)
  setting <- c(numbers[c("relative_size", "target")], list(double()))
  setting <- Filter(Negate(is.null), setting)[[1]]
  alpha <- if (is.null(numbers$alpha)) double() else numbers$alpha
  options <- as_options(given[!is_vector])
  answers <- native(.Call(
    wrap__native_apply,
    name,
    numbers[["p"]],
    numbers[["z"]],
    setting,
    alpha,
    options
  ))
  model <- attributes(Find(\(x) length(x) == size, vectors))
  attributes(answers) <- model[intersect(names(model), c("names", "dim", "dimnames"))]
  answers
}

recycled_length <- function(lengths) {
  size <- if (all(lengths > 0)) max(lengths, 0) else 0
  if (size > 0 && any(size %% lengths != 0)) {
    warning("longer object length is not a multiple of shorter object length", call. = FALSE)
  }
  size
}

doubles <- function(x, name, size) {
  if (!is.numeric(x) && !(is.logical(x) && all(is.na(x)))) {
    advice <- "give numbers; annotate reads a column of results as they were printed"
    refuse("unreadable", name, ": these are not numbers; ", advice)
  }
  is_whole <- length(x) == size || (length(x) == 1 && !name %in% c("p", "z"))
  as.double(if (is_whole) x else rep_len(x, size))
}

add_columns <- function(given) {
  frame <- given$frame
  if (!is.data.frame(frame)) {
    refuse("unreadable", "a ", class(frame)[1], " is not a data frame; make one with data.frame")
  }
  columns <- function(places, rows) lapply(places, \(at) cells(frame[[at]], rows))
  options <- as_options(given[names(given) != "frame"])
  added <- native(.Call(
    wrap__native_annotate,
    enc2utf8(names(frame)),
    nrow(frame),
    columns,
    options
  ))
  if (added$has_faults) {
    warning(trimws(added$summary), call. = FALSE)
  } else if (nzchar(added$summary)) {
    message(trimws(added$summary))
  }
  frame[names(added$columns)] <- lapply(added$columns, \(x) if (is.list(x)) x$texts[x$codes] else x)
  # A data.table is changed in place, so two must not share their columns.
  if (inherits(frame, "data.table")) data.table::copy(frame) else frame
}

# A column's first rows, as doubles or as text.
cells <- function(column, rows) {
  if (!is.null(dim(column))) {
    return(rep(NA_real_, rows))
  }
  first <- if (rows < length(column)) column[seq_len(rows)] else column
  if (is.numeric(first)) as.double(first) else enc2utf8(as.character(first))
}
