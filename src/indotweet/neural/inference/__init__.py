"""Predicting, embedding and exporting with a trained encoder."""
