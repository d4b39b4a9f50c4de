\name{repliq-package}
\alias{repliq-package}
\alias{repliq}
\docType{package}
\title{Will this result replicate?}
\description{
Start with \code{\link{assess}} for one result, \code{\link{prob_significant}} for a vector of P
values, \code{\link{annotate}} for a data frame, and \code{vignette("repliq")} for a tour.

Input that is refused signals an error of class \code{repliq_error}, whose \code{code} is the kind
of fault and whose message shows a form that works.
}
\references{
Llewelyn H (2019). Replacing P-values with frequentist posterior probabilities of replication.
PLoS ONE 14(2): e0212302. \doi{10.1371/journal.pone.0212302}

Llewelyn H (2025). Understanding statistics for biomedical research through the lens of
replication. arXiv:2512.13763.
}
