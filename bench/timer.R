# Times an expression for bench/work.py.

questions <- file("stdin", "r")
reply <- function(value) {
  json <- jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA, null = "null")
  writeLines(json)
  flush(stdout())
}

job <- jsonlite::fromJSON(readLines(questions, 1))
session <- new.env()
invisible(suppressMessages(eval(parse(text = job$setup), session)))
work <- eval(parse(text = paste("function()", job$call)), session)
work <- compiler::cmpfun(work)
reply(unname(eval(parse(text = job$figures), list(value = work()), session)))

seconds <- function(runs) {
  start <- Sys.time()
  for (run in seq_len(runs)) {
    work()
  }
  as.double(Sys.time()) - as.double(start)
}
while (length(runs <- readLines(questions, 1))) {
  reply(seconds(as.integer(runs)))
}
