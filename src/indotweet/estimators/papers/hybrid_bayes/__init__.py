"""Naive Bayes with a similarity fallback (El Barakaz et al. 2021)."""
