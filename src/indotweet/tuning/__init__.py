"""The search for a model's settings."""
