"""Keyword-guided features and J48 (Chayangkoon and Srivihok 2021)."""
