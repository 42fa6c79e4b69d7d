"""One interface over fine-tuned, baseline and third-party models."""
