"""The report's pictures. Each has a title, its values and its caveat, so that it can be handed on alone."""
