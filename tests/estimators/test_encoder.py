import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import indotweet
from indotweet.estimators import FineTunedClassifier, FrozenEncoder


def test_the_frozen_encoder_gives_the_models_vectors_and_follows_its_parameters(run, tweets):
    texts, encoder = list(tweets["text"][:5]), FrozenEncoder(str(run))
    assert encoder.transform(texts) == pytest.approx(indotweet.load(run).embed(texts), abs=1e-5)
    assert not np.allclose(encoder.transform(texts), encoder.set_params(max_length=4).transform(texts))


def test_the_frozen_encoder_works_in_a_pipeline(encoder, tweets):
    pipeline = make_pipeline(FrozenEncoder(str(encoder)), StandardScaler(), LogisticRegression())
    assert cross_val_score(pipeline, tweets["text"], tweets["label"], cv=2).mean() > 0.6


def test_the_fine_tuned_classifier_keeps_the_order_of_numeric_labels(quick, tweets):
    labels = tweets["label"].map(dict(zip(sorted(set(tweets["label"])), [2, 10, 33], strict=True)))
    model = FineTunedClassifier(options=quick)
    assert model.fit(tweets["text"], labels).score(tweets["text"], labels) > 0.9
