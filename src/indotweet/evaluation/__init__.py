"""Metrics, statistics and term tables: arrays in, tables out."""
