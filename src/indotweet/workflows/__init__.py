"""One module for each of a user's jobs. The commands and the Python API both call these."""
