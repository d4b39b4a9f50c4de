\name{print.repliq}
\alias{print.repliq}
\alias{format.repliq}
\alias{plot.repliq}
\alias{as.data.frame.repliq}
\title{Show an answer as words, a figure or a data frame}
\description{
An answer is a list with the fields of the command line's JSON. It prints in plain words.
}
\usage{
\method{print}{repliq}(x, ...)
\method{format}{repliq}(x, ...)
\method{plot}{repliq}(x, file = NULL, ...)
\method{as.data.frame}{repliq}(x, ...)
}
\arguments{
\item{x}{An answer, such as that of \code{\link{assess}}.}
\item{file}{An SVG or PNG file to save the figure in, in place of drawing it on the device.}
\item{...}{Not used.}
}
\value{
\code{format} gives the printed lines. \code{as.data.frame} gives a row for each result, whose
columns are named by their paths, as in \code{llewelyn.significant}. The others give \code{x},
invisibly.
}
\examples{
answer <- assess("HR 0.80 (95\% CI 0.65 to 0.98)")
answer
plot(answer)
as.data.frame(answer)[c("read.p", "llewelyn.significant", "track_record.significant")]
}
