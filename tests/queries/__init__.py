"""Generated queries, each run as written and by the plain path, whose answers must be equal."""
