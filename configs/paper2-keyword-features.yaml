# Chayangkoon and Srivihok 2021: keyword-guided features (BWF) beside bag of words and TF-IDF, under three classifiers.
# Name the words of your subject:
#   indotweet compare tweets.csv --config configs/paper2-keyword-features.yaml --keywords harga,mahal --out runs/paper2
models:
  - bow:svc
  - bow:j48
  - bow:mnb
  - tfidf:svc
  - tfidf:j48
  - tfidf:mnb
  - bwf:svc
  - bwf:j48
  - bwf:mnb
folds: 10
metric: accuracy
# The paper's cleaning and its TF-IDF of single stems.
normalize: paper
stem: true
params:
  tfidf: {word_ngrams: [1, 1], char_ngrams: null}
