"""The jobs that need no model: reading, checking and preparing tweets and their labels."""
