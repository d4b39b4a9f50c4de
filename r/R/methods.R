# How an answer shows itself.

format.repliq <- function(x, ...) {
  strsplit(shown(x, "text"), "\n", fixed = TRUE)[[1]]
}

print.repliq <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

plot.repliq <- function(x, file = NULL, ...) {
  svg <- shown(x, "svg")
  if (is.null(svg)) {
    refuse("incomplete", "this answer has no figure")
  }
  picture <- native(.Call(wrap__native_draw, svg, if (!is.null(file)) enc2utf8(path.expand(file))))
  if (is.null(file)) {
    size <- c(picture$height, length(picture$dots) / picture$height)
    before <- graphics::par(mar = rep(0, 4))
    on.exit(graphics::par(before))
    graphics::plot.new()
    graphics::plot.window(c(0, size[2]), c(0, size[1]), asp = 1, xaxs = "i", yaxs = "i")
    raster <- structure(picture$dots, dim = size, class = "nativeRaster", channels = 4L)
    graphics::rasterImage(raster, 0, 0, size[2], size[1])
  }
  invisible(x)
}

as.data.frame.repliq <- function(x, ...) {
  rows <- switch(
    class(x)[1],
    repliq_assess = list(headline(x)),
    repliq_pool = list(c(headline(x$pooled), x["random"])),
    repliq_scan = lapply(x$results, \(found) {
      c(found[c("file", "start", "end", "text")], headline(found))
    }),
    repliq_plan_study = if (length(x$at_size) > 0) x$at_size else list(unclass(x)),
    list(unclass(x))
  )
  rows <- lapply(rows, flattened)
  list2DF(sapply(
    names(unlist(rows[1], FALSE)),
    \(name) do.call(c, lapply(rows, `[[`, name)),
    simplify = FALSE
  ))
}

# The fields that every result has, so that the rows of different results can be bound together.
headline <- function(answer) {
  c(
    answer[c("read", "repeat", "llewelyn", if (!is.null(answer$realistic)) "realistic")],
    list(
      track_record = answer$track_record[c("name", "same_sign", "significant")],
      models = lapply(answer$models, `[`, "significant"),
      notes = toString(lapply(answer$notes, `[[`, "code"))
    )
  )
}

# Each single value by its dotted path, with NA for NULL. A list of items is one cell.
flattened <- function(x) {
  cell <- function(value) {
    if (!is.list(value)) {
      return(list(if (is.null(value)) NA else value))
    }
    if (is.null(names(value))) list(list(value)) else flattened(value)
  }
  do.call(c, lapply(x, cell))
}
