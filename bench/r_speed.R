# Times the R package beside pnorm(qnorm()), and checks that they agree.
#
#     R CMD INSTALL r && Rscript bench/r_speed.R

library(repliq)

with_r <- function(p) pnorm(qnorm(p * 0.5) * -sqrt(0.5) + qnorm(0.025))

cases <- list(uniform = runif(1e7), "log-uniform down to 1e-300" = 10^runif(1e7, -300, 0))
for (name in names(cases)) {
  p <- cases[[name]]
  work <- list(\() with_r(p), \() prob_significant(p, threads = 1), \() prob_significant(p))
  turns <- replicate(5, vapply(work, \(run) system.time(run())[["elapsed"]], 0))
  ms <- 1000 * apply(turns, 1, min)
  error <- max(abs(prob_significant(p) / with_r(p) - 1))
  cat(sprintf("1e7 P values, %s: R %.0f ms; largest relative difference %.1e\n", name, ms[1], error))
  cat(sprintf("  on %s %5.0f ms %5.1f times\n", c("one core  ", "every core"), ms[-1], ms[1] / ms[-1]), sep = "")
}
