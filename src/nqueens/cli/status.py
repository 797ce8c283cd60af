"""The exit statuses."""

DONE = 0
NO = 1  # no solution exists, or an answer or a checkpoint is wrong
BAD_INPUT = 2
UNFINISHED = 3  # out of time, or units are missing
INTERRUPTED = 130
CLOSED_PIPE = 141  # the reader left before the verdict was reached
