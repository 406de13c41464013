"""What the benchmarks share: a cluster, data sets, cross-validation and a printed table."""
