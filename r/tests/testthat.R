library(testthat)
library(repliq)

test_check("repliq")
