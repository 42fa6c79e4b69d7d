"""Everything that needs torch: the encoder, training, inference and attribution."""
