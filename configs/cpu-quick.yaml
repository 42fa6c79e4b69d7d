# A first result in minutes on a laptop, with an encoder a quarter of IndoBERTweet's cost.
model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
device: cpu
epochs: 2
max_length: 64
