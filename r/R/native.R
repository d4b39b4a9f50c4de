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
  result <- function(x, term) list(as_result(x, term))
  paths <- function(x, term) as_paths(x)
  list(
    result = result,
    original = result,
    replication = result,
    results = function(x, term) as_results(x, term),
    data = function(x, term) list(as_table(x)),
    pairs = function(x, term) as_tables(x),
    input = paths,
    output = paths,
    measurements = function(x, term) lapply(x, \(number) if (is.na(number)) "NA" else number),
    documents = function(x, term) as_texts_or_paths(x),
    case = function(x, term) as_texts_or_paths(paste(x, collapse = "\n"))
  )
})

ask <- function(command, given) {
  is_input <- names(given) %in% names(readers)
  inputs <- list()
  for (name in names(given)[is_input]) {
    inputs <- c(inputs, readers[[name]](given[[name]], given[["term"]]))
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
