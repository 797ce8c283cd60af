"""The fast algorithms, one family to a folder, and the native toolchain under them."""
