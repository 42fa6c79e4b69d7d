"""All of `compare`: its plan, its fits, its tables and its page."""
