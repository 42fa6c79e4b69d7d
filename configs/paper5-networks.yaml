# Alikhashashneh et al. 2024: six classifiers on TF-IDF and on Word2Vec, on one 75/25 split.
#   indotweet compare news.csv --config configs/paper5-networks.yaml --text title --text body --out runs/paper5
models:
  - tfidf:lr
  - tfidf:gnb
  - tfidf:mnb
  - tfidf:svc
  - tfidf:lstm
  - tfidf:capsnet
  - word2vec:lr
  - word2vec:gnb
  - word2vec:mnb
  - word2vec:svc
  - word2vec:lstm
  - word2vec:capsnet
test_share: 0.25
