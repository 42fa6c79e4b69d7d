"""What the catalogue's names for the four classical papers' methods build, given the user's settings."""

from indotweet.config import Settings
from indotweet.estimators.catalogue_entries import Given
from indotweet.estimators.papers.bag_of_words import BagOfWords, word_normalizer
from indotweet.estimators.papers.bayes import GaussianBayes, MultinomialBayes
from indotweet.estimators.papers.hybrid_bayes.csbs import CSBS
from indotweet.estimators.papers.hybrid_bayes.hybrid import Hybrid
from indotweet.estimators.papers.keyword_j48.j48 import J48
from indotweet.estimators.papers.keyword_j48.keyword_features import KeywordFeatures
from indotweet.estimators.papers.lstm_capsnet.networks import CapsNetClassifier, LstmClassifier
from indotweet.estimators.papers.lstm_capsnet.sequences import WordSequences
from indotweet.estimators.papers.word2vec import Word2Vec
from indotweet.estimators.papers.xmeans_hotspot.hotspot_features import HotSpotFeatures


def bow(settings: Settings) -> BagOfWords:
    return BagOfWords(normalizer=word_normalizer(settings))


def word2vec(settings: Settings) -> Word2Vec:
    return Word2Vec(random_state=settings.seed, normalizer=word_normalizer(settings))


def bwf(settings: Settings) -> KeywordFeatures:
    features = KeywordFeatures(
        settings.keywords, word2vec=Word2Vec(random_state=settings.seed), normalizer=word_normalizer(settings)
    )
    if settings.min_cosine is not None or settings.nearest is not None:
        features.set_params(similarity=settings.min_cosine, nearest=settings.nearest)
    features.keyword_terms()  # Refuses missing or empty keywords before any work starts.
    return features


def hotspot(settings: Settings) -> HotSpotFeatures:
    return HotSpotFeatures(random_state=settings.seed, normalizer=word_normalizer(settings))


def tfidf_sequences(settings: Settings) -> WordSequences:
    return WordSequences(normalizer=word_normalizer(settings))


def word2vec_sequences(settings: Settings) -> WordSequences:
    return WordSequences(Word2Vec(random_state=settings.seed), normalizer=word_normalizer(settings))


def j48(settings: Settings, given: Given) -> J48:
    return J48()


def mnb(settings: Settings, given: Given) -> MultinomialBayes:
    return MultinomialBayes(alpha=None, numeric=given.numeric)


def gnb(settings: Settings, given: Given) -> GaussianBayes:
    return GaussianBayes(pooling=1.0 if given.kind == "terms" else 0.0)


def csbs(settings: Settings, given: Given) -> CSBS:
    return CSBS(given.numeric)


def hybrid(settings: Settings, given: Given) -> Hybrid:
    return Hybrid(alpha=None, numeric=given.numeric, random_state=settings.seed)


def lstm(settings: Settings, given: Given) -> LstmClassifier:
    return LstmClassifier(random_state=settings.seed)


def capsnet(settings: Settings, given: Given) -> CapsNetClassifier:
    return CapsNetClassifier(random_state=settings.seed)
