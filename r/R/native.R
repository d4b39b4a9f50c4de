# Calls to the compiled library, which holds every formula, default and check.

# The arguments of the calling function, by name.
arguments <- function() {
  names <- names(formals(sys.function(sys.parent())))
  # Inputs come first, and mget would pass over one that is missing.
  get(names[1], parent.frame())
  get(names[2], parent.frame())
  mget(names, parent.frame())
}

# What the library returned, unless that is a refusal or an interrupt.
native <- function(value) {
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
  if (is.numeric(value)) {
    return(as.double(value))
  }
  `names<-`(enc2utf8(as.character(value)), if (is.character(value)) names(value))
}

# A single NA must not pass for an option that was left out.
as_options <- function(given) {
  given <- given[!vapply(given, is.null, NA)]
  for (name in names(given)) {
    value <- given[[name]]
    if (is.atomic(value) && length(value) == 1 && is.na(value)) {
      refuse("incomplete", name, ": this option is NA; give a value, or NULL")
    }
    is_path <- is.character(value) && name %in% c("track", "fit")
    given[[name]] <- plain(if (is_path) path.expand(value) else value)
  }
  given
}

# An argument's name says whether it is an input, and of what kind.
readers <- local({
  result <- function(x, given) list(as_result(x, given$term))
  paths <- function(x, given) as_paths(x)
  list(
    result = result,
    original = result,
    replication = result,
    results = function(x, given) as_results(x, given$term),
    data = function(x, given) list(as_observations(x, given)),
    pairs = function(x, given) as_tables(x),
    input = paths,
    output = paths,
    measurements = function(x, given) lapply(x, \(number) if (is.na(number)) "NA" else number),
    documents = function(x, given) as_texts_or_paths(x),
    case = function(x, given) as_texts_or_paths(paste(x, collapse = "\n"))
  )
})

ask <- function(command, given) {
  is_input <- names(given) %in% names(readers)
  if (!is.null(given$term) && !any(vapply(given[is_input], has_fit, NA))) {
    advice <- "leave it out, or give several results as one: c(first, second)"
    refuse("ambiguous", "term: only a fitted model has terms; ", advice)
  }
  inputs <- list()
  for (name in names(given)[is_input]) {
    inputs <- c(inputs, readers[[name]](given[[name]], given))
  }
  names(inputs) <- NULL
  options <- as_options(given[!is_input & names(given) != "term"])
  request <- list(command = command, inputs = plain(inputs), options = options)
  response <- native(.Call(wrap__native_run, request, FALSE, FALSE))
  answer <- response$answer
  # The words and the figure are made when they are wanted, unless they have come already.
  attr(answer, "shown") <- if (is.null(response$text)) request else response[c("text", "svg")]
  class(answer) <- c(
    paste0("repliq_", if (command == "assess_data") "assess" else command),
    "repliq"
  )
  answer
}

# An answer's "text" or "svg".
shown <- function(answer, form) {
  kept <- attr(answer, "shown")
  if (!is.null(kept$command)) {
    kept <- native(.Call(wrap__native_run, kept, form == "text", form == "svg"))
  }
  kept[[form]]
}
