"""The terms and term combinations of HotSpot rules as features (Yassir et al. 2020)."""

from typing import Any, Self

import numpy as np
from scipy import sparse

from indotweet.errors import UserError
from indotweet.estimators.papers.bag_of_words import WordFeatures
from indotweet.estimators.papers.xmeans_hotspot.hotspot import hotspot_rules
from indotweet.estimators.papers.xmeans_hotspot.subject_vectors import subject_vectors
from indotweet.estimators.papers.xmeans_hotspot.xmeans import XMeans

_CHUNK = 2_000


class HotSpotFeatures(WordFeatures):
    """Texts to sparse features: the rules' terms, the rules that combine terms, and a tally for each class.

    Rules are mined for each X-means cluster of the training texts and, if `fit` gets labels and `classes` is on, for
    each class. A cluster's search follows the best `cluster_branches` first terms and a class's `class_branches`, and
    then 2 at each step. A rule must hold for `support` of its target's rows, and for `min_hits` of them. Unless
    given, `support` is 0.02% for each distinct word of the average text. A class's tally is its share of the classes'
    one-term rules that a text passes: it lets a tree weigh many words in one test.
    """

    def __init__(
        self,
        support: float | None = None,
        min_hits: int = 3,
        max_terms: int = 2,
        cluster_branches: int = 10,
        class_branches: int = 500,
        max_clusters: int = 10,
        classes: bool = True,
        tallies: bool = True,
        random_state: int = 0,
        normalizer: dict[str, Any] | None = None,
    ) -> None:
        self.support = support
        self.min_hits = min_hits
        self.max_terms = max_terms
        self.cluster_branches = cluster_branches
        self.class_branches = class_branches
        self.max_clusters = max_clusters
        self.classes = classes
        self.tallies = tallies
        self.random_state = random_state
        self.normalizer = normalizer

    def fit(self, X: Any, y: Any = None) -> Self:
        words = self.prepare(X)
        self._learn_terms(words, 2)
        counts = self.counts(words)
        xmeans = XMeans(min(2, self.max_clusters), self.max_clusters, random_state=self.random_state)
        clusters = xmeans.fit_predict(subject_vectors(counts, self.random_state))
        labels: Any = np.unique(y) if self.classes and y is not None else []
        # In long texts many rare words fall in one class by chance, so a rule must hold for more of them.
        self.support_ = min(0.33, counts.nnz / len(words) / 5_000) if self.support is None else self.support
        by_cluster = [self._mine(counts, clusters == each, self.cluster_branches) for each in np.unique(clusters)]
        by_class = [self._mine(counts, np.asarray(y) == each, self.class_branches) for each in labels]
        rules = set().union(*by_cluster, *by_class)
        if not rules:
            raise UserError(
                f"HotSpot found no rule that holds for {self.min_hits} or more of the {len(words)} texts. "
                "Add rows, or use bow or tfidf features."
            )
        used, terms = sorted({term for rule in rules for term in rule}), self.terms
        self._keep_terms([terms[term] for term in used])
        features = [(term,) for term in used] + sorted(rule for rule in rules if len(rule) > 1)
        self.rules_ = _membership(features, len(terms))[used]
        number = {rule: index for index, rule in enumerate(features)}
        tallied = [sorted(number[rule] for rule in own if len(rule) == 1) for own in by_class if self.tallies]
        self.tallies_ = _membership(tallied, len(features))
        return self

    def transform(self, X: Any) -> sparse.csr_matrix:
        present, sizes, parts = self.counts(X).sign(), self.rules_.getnnz(axis=0), []
        for start in range(0, max(1, present.shape[0]), _CHUNK):  # Half-passed rules far outnumber the passed ones.
            passed = present[start : start + _CHUNK] @ self.rules_
            passed.data = (passed.data == sizes[passed.indices]).astype(np.float32)
            passed.eliminate_zeros()
            parts.append(passed)
        passed = sparse.vstack(parts, format="csr")
        tallies = (passed @ self.tallies_).toarray()
        tallies /= tallies.sum(axis=1, keepdims=True).clip(min=1)
        return sparse.hstack([passed, sparse.csr_matrix(tallies)], format="csr").sorted_indices()

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        terms, rules = np.array(self.terms, dtype=object), self.rules_.tocsc()
        names = ["+".join(terms[rule]) for rule in np.split(rules.indices, rules.indptr[1:-1])]
        names += [f"share_of_rules_for_class_{index + 1}" for index in range(self.tallies_.shape[1])]
        return np.array(names, dtype=object)

    def _mine(self, counts: Any, target: np.ndarray, first_branches: int) -> set[tuple[int, ...]]:
        limits = {"first_branches": first_branches, "max_terms": self.max_terms, "min_hits": self.min_hits}
        return {rule.present for rule in hotspot_rules(counts, target, self.support_, absence=False, **limits)}


def _membership(sets: list[Any], size: int) -> sparse.csr_matrix:
    """`(size, sets)`, with 1 where a set holds a number."""
    members = np.array([member for each in sets for member in each], dtype=int)
    starts = np.cumsum([0, *map(len, sets)])
    return sparse.csc_matrix((np.ones(len(members), dtype=np.float32), members, starts), (size, len(sets))).tocsr()
