"""The article's two algorithms, their trace and their statistics: plain Python, no NumPy."""
