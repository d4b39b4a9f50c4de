# Files, frames and texts as the library's inputs.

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
  if (inherits(x, "formula")) {
    advice <- "give the data frame, and name its columns: columns = \"len\", group_by = \"supp\""
    refuse("unreadable", "a formula is not a table; ", advice)
  }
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
  input <- function(text, name) {
    list(text_or_path = if (is.na(text)) "" else expanded(text), name = if (nzchar(name)) name)
  }
  Map(input, as.character(x), if (is.null(names(x))) "" else names(x), USE.NAMES = FALSE)
}

# The library takes the groups in the order of their rows, and R in that of a factor's levels.
as_observations <- function(x, given) {
  if (is.numeric(x) && is.null(dim(x)) && !is.null(given$columns)) {
    refuse("ambiguous", "columns: one vector has no columns; give two as data.frame(x, y)")
  }
  groups <- if (is.data.frame(x) && is.character(given$group_by)) x[[given$group_by[1]]]
  as_table(if (is.factor(groups)) as.data.frame(x)[order(groups), , drop = FALSE] else x)
}
