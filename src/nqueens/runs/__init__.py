"""Running the units of a count: threads, Dask, progress and checkpoints."""
