"""Finding a table's text, labels, dates and numbers, and reading their cells."""
