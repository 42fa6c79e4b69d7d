# El Barakaz et al. 2021: naive Bayes, class-specific similarity and their hybrid, on short text plus a number.
#   indotweet compare payments.csv --config configs/paper3-hybrid-bayes.yaml --numeric amount --out runs/paper3
# The paper also tries --folds 4 and --folds 7, on 280 to 1,120 rows. Sizes here are shares, to suit any file.
models: [bow:mnb, bow:csbs, bow:hybrid]
folds: 10
repeats: 30
train_sizes: [0.25, 0.5, 0.75]
