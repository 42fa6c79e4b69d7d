"""The fast forward pass, with its batches and matrix routines."""
