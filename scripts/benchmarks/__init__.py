"""Benchmarks: each bench_NAME module has a run(bench) that prints rows of one table."""
