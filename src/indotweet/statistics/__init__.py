"""Metrics, significance, shares and rater agreement: arrays in, tables out."""
