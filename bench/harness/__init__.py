"""Holds what the subcommands share: a cluster, data sets, cross-validation, timing and tables."""
