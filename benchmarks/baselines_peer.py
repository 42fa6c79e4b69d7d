"""The 14 baselines as plain scikit-learn pipelines over plain Transformers embeddings. baselines.py runs this.

Both peers embed the corpus once, in fp32 as the product does. `stock` leaves the libraries' switches alone. `tuned`
sorts texts by length, runs folds on every core, and caches each fold's TF-IDF for its seven classifiers.
The hyperparameters and the normalised text are indotweet's, so that the scores can be compared.
"""

import sys
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import Pipeline, make_union
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from indotweet.estimators import LogisticClassifier, Reduced, SupportVectorClassifier, build
from indotweet.estimators.catalogue import BASELINES
from indotweet.text.masking import mask_text
from indotweet.text.normalize import Normalizer


def embed(texts: np.ndarray, name: str, by_length: bool) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    order = np.argsort(list(map(len, tokenizer(list(texts)).input_ids))) if by_length else np.arange(len(texts))
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for start in range(0, len(texts), 32):
            rows = order[start : start + 32]
            batch = tokenizer(list(texts[rows]), padding=True, truncation=True, max_length=128, return_tensors="pt")
            mask = batch["attention_mask"][..., None]
            vectors[rows] = (model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)
    return vectors


def plain_pipeline(name: str, cache: str | None) -> tuple[Pipeline, bool]:
    """The library's own estimators with the product's settings, and whether rows are to be weighted."""
    ours, steps = build(name), []
    model, balanced = ours.classifier, False
    if name.startswith("tfidf"):
        tfidf = ours.features
        shared = {"min_df": tfidf.min_df, "sublinear_tf": tfidf.sublinear_tf, "dtype": np.float32}
        words = TfidfVectorizer(ngram_range=tfidf.word_ngrams, token_pattern=tfidf.token_pattern, **shared)
        steps.append(make_union(words, TfidfVectorizer(analyzer="char_wb", ngram_range=tfidf.char_ngrams, **shared)))
    if isinstance(model, Pipeline):
        steps.append(model[0])
        model = model[-1]
    if isinstance(model, Reduced):
        if model.columns:
            steps.append(SelectKBest(chi2, k=model.columns) if steps else PCA(model.columns, random_state=0))
        model, balanced = model.classifier, model.balanced
    if isinstance(model, LogisticClassifier):
        params = model.get_params()
        model = LogisticRegression(alpha=1 / params.pop("C"), **params)
    if isinstance(model, SupportVectorClassifier):
        shared = {"C": model.C, "class_weight": model.class_weight, "tol": model.tol}
        model = LinearSVC(**shared) if model.kernel == "linear" else SVC(**shared)
    named = [(f"step{index}", step) for index, step in enumerate(steps)]
    return Pipeline([*named, ("model", model)], memory=cache if name.startswith("tfidf") else None), balanced


def fold_score(pipeline: Pipeline, balanced: bool, X: np.ndarray, y: np.ndarray, test: np.ndarray) -> float:
    weights = {"model__sample_weight": compute_sample_weight("balanced", y[~test])} if balanced else {}
    predicted = clone(pipeline).fit(X[~test], y[~test], **weights).predict(X[test])
    return f1_score(y[test], predicted, average="macro")


def main(peer: str, rows: str, predictions: str, encoder: str, out: str) -> None:
    tuned, tweets = peer == "tuned", pd.read_parquet(rows)
    folds = pd.read_csv(predictions).query("model == 'majority'").sort_values("row")
    tweets, fold = tweets.iloc[folds["row"] - 1], folds["fold"].to_numpy()
    texts, y = tweets["text"].map(Normalizer()).to_numpy(object), np.unique(tweets["label"], return_inverse=True)[1]
    masked = tweets["text"].map(mask_text).map(Normalizer()).to_numpy(object)
    features = {"tfidf": masked, "bert": embed(texts, encoder, by_length=tuned)}
    scores = {}
    with TemporaryDirectory() as cache:
        for name in BASELINES:
            pipeline, X = plain_pipeline(name, cache if tuned else None), features[name.partition(":")[0]]
            calls = (delayed(fold_score)(*pipeline, X, y, fold == number) for number in np.unique(fold))
            scores[name] = np.mean(Parallel(-1 if tuned else None)(calls))
    pd.Series(scores, name="f1_macro").rename_axis("model").to_csv(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
