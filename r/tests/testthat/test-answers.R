trial <- "HR 0.80 (95% CI 0.65 to 0.98)"

in_project <- function(path) {
  testthat::skip_if(Sys.getenv("REPLIQ_PROJECT") == "", "REPLIQ_PROJECT does not name a checkout")
  file.path(Sys.getenv("REPLIQ_PROJECT"), path)
}

test_that("the cases that every interface shares give their answers", {
  for (case in jsonlite::read_json(in_project("tests/cases.json"))) {
    inputs <- lapply(case$inputs, \(input) if (is.list(input)) in_project(input$path) else input)
    inputs <- if (case$command %in% c("pool", "diagnose")) list(inputs) else inputs
    name <- sub("^scan$", "repliq_scan", case$command)
    call <- function() do.call(name, c(inputs, case$options))
    if (!is.null(case$refused)) {
      expect_error(call(), case$refused, fixed = TRUE, class = "repliq_error")
      next
    }
    answer <- call()
    for (path in names(case$expect)) {
      step <- \(x, name) x[[if (grepl("^[0-9]+$", name)) as.integer(name) + 1 else name]]
      found <- Reduce(step, strsplit(path, ".", fixed = TRUE)[[1]], answer)
      expect_equal(found, case$expect[[path]], tolerance = 1e-10, label = path)
    }
    expect_s3_class(as.data.frame(answer), "data.frame")
  }
})

test_that("the examples of the manual print what it shows", {
  page <- paste(readLines(in_project("docs/r.md"), encoding = "UTF-8"), collapse = "\n")
  blocks <- regmatches(page, gregexpr("(?s)(?<=```r\n).*?(?=```)", page, perl = TRUE))[[1]]
  expect_gt(length(blocks), 3)
  session <- new.env()
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  for (block in blocks) {
    lines <- strsplit(block, "\n")[[1]]
    printed <- suppressMessages(utils::capture.output(
      source(exprs = parse(text = lines), local = session, print.eval = TRUE)
    ))
    expect_equal(trimws(printed, "right"), sub("^#> ?", "", grep("^#>", lines, value = TRUE)))
  }
})

test_that("an answer prints with advice in R, and survives being saved", {
  answer <- unserialize(serialize(assess(trial), NULL))
  expect_output(print(answer), "track = \"trials\"", fixed = TRUE)
  file <- tempfile(fileext = ".svg")
  plot(answer, file)
  expect_match(readLines(file, 1), "<svg")
})

test_that("the rows of different results can be bound together", {
  results <- c(trial, "P < 0.01", "F(3, 40) = 4", "15/100 vs 28/100")
  rows <- do.call(rbind, lapply(results, \(result) as.data.frame(assess(result))))
  expect_equal(rows$llewelyn.significant[2], prob_significant(0.01))
  expect_equal(is.na(rows$llewelyn.same_sign), c(FALSE, FALSE, TRUE, FALSE))
})

test_that("options take R's values, and text may be in another encoding", {
  typed <- assess(trial, relative_size = "inf", range = "..0.9", grid = "101")
  given <- assess(trial, relative_size = Inf, range = c(low = NA, high = 0.9), grid = 101L)
  expect_equal(given$llewelyn, typed$llewelyn)
  text <- "\u00b5g/l difference 2 \u00b1 0.5 SE"
  expect_equal(
    try(format(assess(iconv(text, "UTF-8", "latin1"))), silent = TRUE),
    try(format(assess(text)), silent = TRUE)
  )
})

test_that("refusals name the cause", {
  refused <- \(call, words) expect_error(call, words, class = "repliq_error")
  refused(assess(0.03), "P = 0.03")
  refused(assess(c(trial, trial)), "annotate")
  refused(assess(NULL), "one result")
  refused(assess(mtcars), "not a result")
  refused(assess(trial, alpha = NA), "^alpha: ")
  refused(assess(trial, alpha = c(0.1, 0.2)), "one number")
  refused(assess(trial, term = "x"), "^term: ")
  expect_equal(tryCatch(assess("0.03"), repliq_error = \(error) error$code), "ambiguous")
})

test_that("observations come as a frame, a list or a vector", {
  welch <- t.test(len ~ supp, ToothGrowth[60:1, ])$p.value
  expect_equal(assess_data(ToothGrowth, columns = "len", group_by = "supp")$read$p, welch)
  expect_equal(assess_data(split(ToothGrowth$len, ToothGrowth$supp), unpaired = TRUE)$read$p, welch)
  expect_equal(assess_data(c(sleep$extra / 3, NA))$read$p, t.test(sleep$extra)$p.value)
})

test_that("a figure does not write a table again", {
  file <- tempfile(fileext = ".csv")
  writeLines(c("p", "0.03"), file)
  summary <- repliq_table(file, file)
  written <- readLines(file)
  plot(summary, tempfile(fileext = ".png"))
  expect_equal(readLines(file), written)
})

test_that("Ctrl-C stops a table, and leaves its output as it was", {
  skip_on_os("windows")
  folder <- tempfile()
  dir.create(folder)
  paths <- file.path(folder, c("endless.csv", "out.csv"))
  writeLines("kept", paths[2])
  system2("mkfifo", paths[1])
  rows <- "echo p; yes 0.03 | head -n 500000; kill -INT %d; yes 0.03 | head -n 100000000"
  system(paste("(", sprintf(rows, Sys.getpid()), ") >", shQuote(paths[1])), wait = FALSE)
  expect_true(tryCatch(repliq_table(paths[1], paths[2]), interrupt = \(caught) TRUE))
  expect_equal(readLines(paths[2], 2), "kept")
  expect_length(list.files(folder, all.files = TRUE, no.. = TRUE), 2)
})

test_that("what Rust or R cannot hold as text or as a number does no harm", {
  latin <- "caf\xe9\xf0 p = 0.03 \xf4"
  Encoding(latin) <- "UTF-8"
  expect_error(assess(latin), class = "repliq_error")
  frame <- stats::setNames(data.frame(0.05, 1, 2), c("p", NA, latin))
  expect_equal(suppressMessages(annotate(frame))$prob_true_direction, 0.975)
  weighing <- weigh(c("[[explanation]]", "name = \"a\\u0000b\"", "probability = 0.5"))
  expect_equal(weighing$explanations[[1]]$name, "a\ufffdb")
  expect_error(assess("b = 1, SE = 1", range = c(NaN, 1)), class = "repliq_error")
})

test_that("names, a factor's order and an earlier answer carry over", {
  both <- c(Lee = "HR 0.80 (0.65 to 0.98)", Chan = "HR 0.90 (0.70 to 1.16)")
  expect_equal(sapply(pool(both)$studies, `[[`, "label"), names(both))
  expect_equal(as.data.frame(repliq_scan(both))$file, names(both))
  expect_error(pool(both[[1]], both[[2]]), "^term: ", class = "repliq_error")
  answer <- assess(both[[1]], null = 1.1)
  expect_equal(plan_replication(answer)$read$z, answer$read$z)
  expect_equal(assess(c(p = 0.02, one_sided = TRUE))$read$p, 0.04)
  by_level <- assess_data(ToothGrowth, columns = "len", group_by = "supp")$read$estimate
  expect_equal(by_level, -diff(t.test(len ~ supp, ToothGrowth)$estimate)[[1]])
  sizes <- as.data.frame(plan_study(design = "parallel", effect = 5, sd = 10, size = c(50, 128)))
  expect_equal(round(sizes$probability.power, 1), c(0.4, 0.8))
})
