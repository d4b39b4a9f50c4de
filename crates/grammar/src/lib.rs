//! Reads statistical results as journals print them.
