//! Will this result replicate?
