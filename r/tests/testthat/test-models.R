test_that("a test keeps its P value", {
  tests <- list(
    t.test(extra ~ group, sleep),
    t.test(sleep$extra, mu = 1),
    chisq.test(table(mtcars$am, mtcars$vs)),
    prop.test(c(15, 28), c(100, 100)),
    kruskal.test(weight ~ group, PlantGrowth),
    oneway.test(weight ~ group, PlantGrowth),
    var.test(len ~ supp, ToothGrowth),
    wilcox.test(extra ~ group, sleep, exact = FALSE),
    fisher.test(table(mtcars$am, mtcars$vs)),
    cor.test(mtcars$qsec, mtcars$wt)
  )
  for (test in tests) {
    expect_equal(assess(test)$read$p, test$p.value, tolerance = 1e-9, label = test$method)
  }
})

test_that("a t test keeps its units, and a one-sided P value is read as one", {
  test <- t.test(extra ~ group, sleep)
  interval <- assess(t.test(extra ~ group, sleep, alternative = "less"))$interval
  expect_equal(c(interval$low, interval$high), c(test$conf.int))
  test <- t.test(sleep$extra, mu = 1)
  expect_equal(unlist(assess(test)$interval[c("low", "high")], use.names = FALSE), c(test$conf.int))
  test <- binom.test(14, 20, alternative = "greater")
  expect_equal(assess(test)$llewelyn$true_direction, 1 - test$p.value)
})

test_that("a coefficient keeps its estimate and its P value", {
  expect_row <- function(fit, term) {
    row <- coef(summary(fit))[term, ]
    read <- assess(fit, term)$read
    estimate <- if (read$scale == "log") log(read$estimate) else read$estimate
    expect_equal(c(estimate, read$p), unname(row[c(1, length(row))]), tolerance = 1e-9)
  }
  expect_row(lm(mpg ~ wt + hp, mtcars), "hp")
  expect_row(glm(am ~ wt, binomial, mtcars), "wt")
  expect_row(glm(carb ~ wt + qsec, quasipoisson, mtcars), "wt")
  expect_equal(assess(aov(len ~ supp, ToothGrowth))$read, assess(lm(len ~ supp, ToothGrowth))$read)
  skip_if_not_installed("nlme")
  expect_row(nlme::lme(extra ~ group, sleep, ~ 1 | ID), "group2")
  skip_if_not_installed("survival")
  formula <- survival::Surv(time, status) ~ sex + age
  expect_row(survival::coxph(formula, survival::lung, robust = TRUE), "sex")
  fit <- survival::coxph(survival::Surv(time, status) ~ trt, survival::veteran)
  expect_equal(assess(fit, null = 1.3)$read$z, (coef(fit)[[1]] - log(1.3)) / sqrt(vcov(fit)[[1]]))
})

test_that("a term is needed only where there is a choice", {
  expect_equal(assess(lm(mpg ~ wt, mtcars))$read, assess(lm(mpg ~ wt, mtcars), 2)$read)
  fit <- lm(mpg ~ wt + I(2 * wt) + hp, mtcars)
  expect_error(assess(fit), "several terms", class = "repliq_error")
  expect_error(assess(fit, "cyl"), "no term cyl", class = "repliq_error")
  expect_error(assess(fit, "I(2 * wt)"), "could not estimate", class = "repliq_error")
})

test_that("metafor's fits and effect sizes are read", {
  skip_if_not_installed("metafor")
  studies <- metafor::escalc(
    "OR",
    ai = c(4, 6, 3, 62),
    n1i = c(123, 306, 231, 1359),
    ci = c(11, 29, 11, 248),
    n2i = c(139, 303, 220, 1287)
  )
  for (test in c("z", "knha")) {
    fit <- metafor::rma(studies$yi, studies$vi, test = test)
    expect_equal(assess(fit)$read$p, fit$pval, tolerance = 1e-9)
  }
  fit <- metafor::rma(studies$yi, studies$vi, mods = c(1, 3, 2, 5), test = "t")
  expect_equal(assess(fit)$read$p, fit$pval[2], tolerance = 1e-9)
  fit <- metafor::rma(studies$yi, studies$vi, method = "DL")
  expect_equal(pool(fit, estimator = "dl")$random$tau2, fit$tau2)
  expect_equal(pool(studies, estimator = "dl")$random$estimate, exp(fit$beta[[1]]))
  expect_equal(pool(metafor::rma(studies))$pooled$read$measure, "odds_ratio")
  nested <- metafor::rma.mv(
    yi,
    vi,
    random = ~ 1 | site,
    data = cbind(studies, site = c(1, 1, 2, 2))
  )
  expect_error(pool(nested), "one result", class = "repliq_error")
  annotated <- suppressMessages(annotate(studies))
  expect_equal(annotated$prob_significant, prob_significant(z = c(studies$yi / sqrt(studies$vi))))
})
