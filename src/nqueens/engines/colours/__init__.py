"""Counting by the colour split."""
