"""Normalisation profiles, words and terms."""
