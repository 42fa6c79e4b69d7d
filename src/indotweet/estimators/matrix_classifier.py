"""What the classifiers of dense or sparse rows share."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from indotweet.estimators.pairing import MostProbable


class MatrixClassifier(MostProbable, BaseEstimator):
    """The input checks of a classifier that takes dense or sparse rows."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _training_rows(self, X: Any, y: Any) -> tuple[Any, np.ndarray]:
        """Checked rows, and their labels as positions in `classes_`."""
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=[np.float64, np.float32])
        check_classification_targets(y)
        self.classes_, classes = np.unique(y, return_inverse=True)
        return X, classes

    def _new_rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", dtype=[np.float64, np.float32], reset=False)


def words_and_numbers(X: Any, numeric: int) -> tuple[Any, np.ndarray]:
    """X without its last `numeric` columns, and those columns, dense."""
    width = X.shape[1] - numeric
    numbers = X[:, width:]
    return X[:, :width] if numeric else X, (numbers.toarray() if sparse.issparse(X) else numbers).astype(float)


def class_sums(X: Any, classes: np.ndarray) -> np.ndarray:
    """The column sums of each class's rows, `(classes, columns)`."""
    sums = sparse.csr_array((np.ones(len(classes)), (classes, np.arange(len(classes))))) @ X
    return sums.toarray() if sparse.issparse(sums) else sums
