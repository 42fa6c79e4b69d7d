"""The jobs that find subjects in an unlabelled corpus."""
