"""Row-by-row backtracking in batches on vector lanes, for boards of up to 32 columns."""
