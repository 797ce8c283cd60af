"""Turns Python functions into machine code with Numba, and runs that code without Numba."""
