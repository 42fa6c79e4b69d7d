"""The LSTM and the capsule network."""
