"""Fits weights with scikit-learn."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from casflow.annotators.maxent.keys import KeyIndex, Keys
from casflow.annotators.maxent.model import Model
from casflow.annotators.shared.tables import Tables
from casflow.pipeline.training.protocol import MIN_DOCUMENTS

# Going only part of the way from a model to what a few notes suggest keeps what those notes do not show.
STEP_FROM_START = 0.6
_STEPS_PER_UNIT = 256


@dataclass(frozen=True)
class Fit:
    """The settings for fitting a model."""

    start: Model | None = None
    """A model to go on from. It keeps its features, and moves only as far as the new examples push it."""
    min_documents: int = MIN_DOCUMENTS
    """A new feature must occur in this many documents, so that no model carries one patient's name."""
    c: float = 1.0
    """The inverse of the strength of regularisation."""
    epochs: int = 20
    smallest_weight: float = 0.03
    """A feature whose weights are all smaller is dropped."""
    tables: Tables = field(default_factory=dict)
    """The word tables that the features were made with. Without them, the model keeps those of `start`."""


@dataclass(frozen=True)
class Rows:
    """Examples: row i has the features keys[bounds[i]:bounds[i + 1]]. Rows of one source share a document number."""

    keys: Keys
    bounds: NDArray[np.intp]
    targets: NDArray[np.intp]
    documents: NDArray[np.intp]


def count_documents(keys: Keys, documents: NDArray[np.intp]) -> tuple[Keys, NDArray[np.intp]]:
    """Each distinct key in order, and in how many documents it occurs."""
    pairs = keys.astype(np.uint64) << np.uint64(32) | documents.astype(np.uint64)
    pairs.sort()
    is_new = np.ones(len(pairs), bool)
    is_new[1:] = pairs[1:] != pairs[:-1]
    return np.unique((pairs[is_new] >> np.uint64(32)).astype(np.uint32), return_counts=True)


def design_matrix(rows: Rows, keys: Keys) -> Any:
    columns = KeyIndex(keys).rows(rows.keys)
    matrix = csr_matrix(((columns < len(keys)).astype(np.float32), columns % len(keys), rows.bounds))
    matrix.resize(len(rows.targets), len(keys))
    matrix.eliminate_zeros()
    matrix.sum_duplicates()
    return matrix


def fit_estimator(rows: Rows, classes: Sequence[str], fit: Fit) -> tuple[Keys, Any]:
    """Fits scikit-learn's estimator, and returns it with the keys of its features."""
    keys, documents = count_documents(rows.keys, np.repeat(rows.documents, np.diff(rows.bounds)))
    # The first key of a row is the intercept, which tells nothing about anybody.
    keys = np.union1d(keys[documents >= fit.min_documents], rows.keys[:1])
    estimator = LogisticRegression(
        C=fit.c, solver="saga", max_iter=fit.epochs, tol=0, fit_intercept=False, random_state=0, warm_start=True
    )
    if fit.start:
        keys = np.union1d(keys, fit.start.index.keys)
        weights = fit.start.weights_of(keys).T
        before = weights[1:] - weights[:1] if len(classes) == 2 else weights
        estimator.coef_ = before.copy()
        # Regularisation would pull what it knew towards zero; stopping early holds it near the start instead.
        estimator.C = np.inf
    # An empty row for each class keeps the classes that the examples lack.
    matrix = vstack([design_matrix(rows, keys), csr_matrix((len(classes), len(keys)), dtype=np.float32)], "csr")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        estimator.fit(matrix, np.append(rows.targets, range(len(classes))))
    if fit.start:
        estimator.coef_ = before + STEP_FROM_START * (estimator.coef_ - before)
    return keys, estimator


def export(keys: Keys, estimator: Any, classes: Sequence[str], smallest_weight: float) -> Model:
    """Makes a model of the estimator's weights, at the precision of a model file."""
    weights = estimator.coef_.T
    if len(classes) == 2:
        weights = np.hstack([np.zeros_like(weights), weights])
    kept = np.abs(weights).max(axis=1) >= smallest_weight
    return Model(classes, keys[kept], (np.round(weights[kept] * _STEPS_PER_UNIT) / _STEPS_PER_UNIT).astype(np.float16))


def fit_model(rows: Rows, classes: Sequence[str], fit: Fit) -> Model:
    model = export(*fit_estimator(rows, classes, fit), classes, fit.smallest_weight)
    model.tables = fit.tables or (fit.start.tables if fit.start else {})
    return model
