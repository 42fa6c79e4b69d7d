"""Pictures and pages, drawn from result tables."""
