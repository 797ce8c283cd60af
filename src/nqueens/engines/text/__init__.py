"""Kernels that write, read and judge answers in bulk."""
