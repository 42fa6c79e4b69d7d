# Yassir et al. 2020: the terms of HotSpot rules as features, beside plain TF-IDF, under J48 and naive Bayes.
#   indotweet compare reviews.csv --config configs/paper4-hotspot.yaml --language en --out runs/paper4
models: [tfidf:j48, hotspot:j48, tfidf:mnb, hotspot:mnb]
folds: 10
metric: accuracy
# The paper's cleaning and its TF-IDF of single stems.
normalize: paper
stem: true
params:
  tfidf: {word_ngrams: [1, 1], char_ngrams: null}
