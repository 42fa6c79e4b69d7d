# Uliniansyah, Jarin, Santosa and Gunarso 2025: 17 models by 10-fold cross-validation, in the paper's plain set-up.
#   indotweet compare tweets.csv --config configs/paper1-comparison.yaml --out runs/paper1
# These baselines are weaker and slower than indotweet's defaults. Use them to set your results beside the paper's.
models: [paper]
folds: 10
metric: accuracy
normalize: paper
library_defaults: true
head_width: 256
