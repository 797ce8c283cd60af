"""Counting the solutions that a rotation leaves unchanged."""
