llewelyn <- function(p, c = 1, alpha = 0.05) {
  pnorm(-qnorm(p / 2) / sqrt(1 + 1 / c) + qnorm(alpha / 2))
}

test_that("it agrees with pnorm and qnorm", {
  set.seed(1)
  p <- c(runif(1e5), 10^runif(1e5, -300, 0), 0, 1)
  expect_lt(max(abs(prob_significant(p) / llewelyn(p) - 1)), 1e-13)
  expect_equal(prob_same_sign(z = -2:2), pnorm(abs(-2:2) / sqrt(2)))
  expect_equal(
    track_significant(z = 2.7, track = "trials", relative_size = 2),
    assess("z = 2.7", track = "trials", relative_size = 2)$track_record$significant
  )
})

test_that("arguments are recycled, and names and dimensions kept", {
  p <- matrix(c(0.5, 0.05, 0.01, 0.001), 2, dimnames = list(c("a", "b"), NULL))
  expect_equal(prob_significant(p, relative_size = c(1, Inf)), llewelyn(p, c(1, Inf)))
  expect_equal(
    prob_significant(0.03, alpha = c(a = 0.1, b = 0.01)),
    llewelyn(0.03, 1, c(a = 0.1, b = 0.01))
  )
  expect_warning(prob_significant(p, relative_size = 1:3), "multiple")
  expect_identical(prob_significant(double(), relative_size = 1:2), double())
  expect_identical(prob_significant(0.1, relative_size = double()), double())
})

test_that("NA gives NA", {
  answers <- prob_significant(c(NA, 0.1, NaN, 0.1), relative_size = c(1, NA, 1, 1))
  expect_equal(is.na(answers), c(TRUE, TRUE, TRUE, FALSE))
  expect_false(any(is.nan(answers)))
  expect_identical(prob_significant(NA), NA_real_)
  expect_identical(required_size(c(0.05, NA)), c(Inf, NA))
})

test_that("what is impossible is refused", {
  refused <- \(call, words) expect_error(call, words, class = "repliq_error")
  refused(prob_significant(), "no results")
  refused(prob_significant(c(0.1, 1.5)), "not 1.5")
  refused(prob_significant(factor("0.1")), "not numbers")
  refused(prob_significant(0.1, relative_size = c(1, -1)), "above 0")
  refused(annotate(list(p = 0.1)), "not a data frame")
  refused(annotate(data.frame()), "column")
})

test_that("a frame keeps its rows and columns, and says how it was read", {
  frame <- data.frame(p = c(0.05, NA, 1e-300), day = Sys.Date(), row.names = c("x", "y", "z"))
  frame$odd <- matrix(1:6, 3)
  frame$items <- list(1, 1:2, "a")
  expect_message(result <- annotate(frame, relative_size = 2), "Answered 2 of 3")
  expect_equal(result[1:4], frame)
  expect_equal(result$prob_significant, llewelyn(frame$p, 2))
  expect_equal(result$repliq_status[-2], c("ok", "ok"))
  expect_named(annotate(frame[0, ], add = "prob_same_sign"), c(names(frame), "prob_same_sign"))
})

test_that("columns can be named, and faults give a warning", {
  frame <- data.frame(found = factor(c("t(28) = 2.2", "P = 7")))
  expect_warning(result <- annotate(frame, column = c(result = "found")), "line 2")
  expect_equal(result$prob_significant, c(assess("t(28) = 2.2")$llewelyn$significant, NA))
})

test_that("a data.table shares no column with its annotated copy", {
  skip_if_not_installed("data.table")
  studies <- data.table::data.table(p = c(0.03, 0.2, 0.001))
  annotated <- suppressMessages(annotate(studies))
  data.table::setorderv(studies, "p")
  expect_equal(annotated$prob_significant, prob_significant(annotated$p))
})
