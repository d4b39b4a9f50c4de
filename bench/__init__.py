"""Benchmarks, which scripts/bench runs, and two measures of accuracy."""
