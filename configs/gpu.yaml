# The fine-tuning of IndoBERTweet's authors (Koto, Lau and Baldwin 2021), with indotweet's head. It needs a GPU.
model: indolem/indobertweet-base-uncased
device: cuda
pooling: mean
max_length: 128
batch_size: 30
learning_rate: 5.0e-5
warmup: 0.1
epochs: 20
patience: 5
epoch_margin: 0
token_dropout: 0
head_rate: 1
