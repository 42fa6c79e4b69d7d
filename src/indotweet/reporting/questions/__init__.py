"""The analyses behind a director's questions: what changed, about what, and who is talking."""
