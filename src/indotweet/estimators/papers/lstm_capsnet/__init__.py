"""An LSTM and a capsule network over a text's words (Alikhashashneh et al. 2024)."""
