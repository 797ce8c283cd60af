"""The public functions. Each picks an engine for the board that it is given."""
