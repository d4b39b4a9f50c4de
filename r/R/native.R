# Calls to the compiled library, which holds every formula, default and check.

# The arguments of the calling function, by name.
arguments <- function() {
  names <- names(formals(sys.function(sys.parent())))
  sapply(names, get, envir = parent.frame(), simplify = FALSE)
}

native <- function(routine, ...) {
  value <- .Call(paste0("wrap__native_", routine), ..., PACKAGE = "repliq")
  if (inherits(value, "repliq_error")) {
    stop(value)
  }
  if (inherits(value, "interrupt")) {
    signalCondition(value)
    invokeRestart("abort")
  }
  value
}

refuse <- function(code, ...) {
  stop(errorCondition(paste0(...), code = code, class = "repliq_error"))
}

# The library reads doubles, logicals and UTF-8 text.
plain <- function(value) {
  if (is.list(value)) {
    return(lapply(value, plain))
  }
  if (is.null(value) || is.logical(value)) {
    return(value)
  }
  if (!is.atomic(value)) {
    refuse("unreadable", "a ", class(value)[1], " cannot be read; give a number or text")
  }
  converted <- if (is.numeric(value)) as.double(value) else enc2utf8(as.character(value))
  stats::setNames(converted, if (is.character(value)) names(value))
}

# A single NA must not pass for an option that was left out.
as_options <- function(given) {
  is_na <- vapply(given, \(value) is.atomic(value) && isTRUE(is.na(value)), NA)
  if (any(is_na)) {
    refuse("incomplete", names(given)[is_na][1], ": this option is NA; give a value, or NULL")
  }
  for (name in intersect(c("track", "fit"), names(Filter(is.character, given)))) {
    given[[name]] <- path.expand(given[[name]])
  }
  plain(given)
}

# An argument's name says whether it is an input, and of what kind.
ask <- function(command, given) {
  result <- function(x) list(as_result(x, given[["term"]]))
  readers <- list(
    result = result,
    original = result,
    replication = result,
    results = function(x) as_results(x, given[["term"]]),
    data = function(x) list(as_table(x)),
    pairs = as_tables,
    input = as_paths,
    output = as_paths,
    measurements = function(x) lapply(x, \(number) if (is.na(number)) "NA" else number),
    documents = as_texts_or_paths,
    case = function(x) as_texts_or_paths(paste(x, collapse = "\n"))
  )
  inputs <- intersect(names(given), names(readers))
  request <- list(
    command = command,
    inputs = plain(unname(Reduce(
      c,
      lapply(inputs, \(name) readers[[name]](given[[name]])),
      list()
    ))),
    options = as_options(given[!names(given) %in% c(names(readers), "term")])
  )
  response <- native("run", request, FALSE)
  class <- c(paste0("repliq_", sub("_data$", "", command)), "repliq")
  figure <- if (is.null(response$svg)) request else response$svg
  structure(response$answer, class = class, text = response$text, figure = figure)
}
