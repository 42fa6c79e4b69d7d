"""The four classical papers' methods, a folder for each, and the parts that they share."""
