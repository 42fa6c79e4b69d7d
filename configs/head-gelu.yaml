# Uliniansyah et al. 2025: the pooled output -> dense 256 -> GELU -> dense to the classes.
# Add `normalize: paper` for that paper's text cleaning too.
pooling: pooler
head_width: 256
activation: gelu
