"""Sheets of rows for people to label: drawing and writing them, and reading them as they come back."""
