"""A scikit-learn classifier whose model is a list of rules. It needs `pip install hypolog[sklearn]`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    assert_all_finite,
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.presentation.rules import program_text
from hypolog.search.evaluation.applying import predict
from hypolog.search.rules.learning import learn
from hypolog.task.schema import Value
from hypolog.task.tables.dataset import surveyed_dataset
from hypolog.task.tables.frames import UNNAMED, series_cells, stored_cells
from hypolog.task.tables.names import distinct_names
from hypolog.task.tables.sheets import Sheet, Stored, check_size
from hypolog.task.tables.targets import MAX_CLASSES, read_labels
from hypolog.task.tables.values import respelled
from hypolog.text.source import Source


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns rules from a DataFrame or an array. Columns may hold numbers or texts, and have gaps.

    Parameters
    ----------
    noisy : bool, default=True
        Accept some mistakes for a shorter program, rather than first looking for one that fits every row.
    optimal : bool, default=False
        Search until the program is proved best, or time is up.
    timeout : float or None, default=60
        Seconds for one `fit`, which then keeps the best program so far.
    positive : label, default=None
        Of two classes, the one that gets rules. By default it is yes, true or 1, or else the rarer.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted.
    program_ : str
        The rules as `hypolog learn` prints them. Saved to a file, they serve `predict` and `export`.
    learned_ : Learned or None
        What `learn` returned, or None if there was one class or no column that a rule could use.
    """

    def __init__(
        self, *, noisy: bool = True, optimal: bool = False, timeout: float | None = 60, positive: Any = None
    ) -> None:
        self.noisy = noisy
        self.optimal = optimal
        self.timeout = timeout
        self.positive = positive

    def fit(self, X: Any, y: Any) -> Self:
        deadline = Deadline(self.timeout)
        name = str(getattr(y, "name", None) or "class")
        features, codes = self._sheet(X, reset=True), self._encoded(y)
        check_consistent_length(features.columns[0], codes)
        values = _class_values(self.classes_)
        column = distinct_names(dict(enumerate([*features.header, name])))[len(features.header)]
        labels = [values[code] for code in codes.tolist()]
        sheet = Sheet(UNNAMED, features.origin, (*features.header, column), (*features.columns, labels))
        with _as_value_error():
            positive = self._positive(values)
            dataset = surveyed_dataset([sheet], UNNAMED, deadline, f"{UNNAMED}.{column}", positive, False)
            self._codes = {value: code for code, value in enumerate(values)}
            self._usual = int(np.bincount(codes).argmax())
            self.learned_, self.program_ = None, ""
            if len(values) > 1 and dataset.bias.body:
                self.learned_ = learn(
                    dataset.task(), optimal=self.optimal, noisy=self.noisy, timeout=deadline
                )
                self.program_ = program_text(self.learned_)
        if self.learned_ and self.learned_.ending == "interrupted":
            raise KeyboardInterrupt
        return self

    def predict(self, X: Any) -> Any:
        check_is_fitted(self, "program_")
        sheet = self._sheet(X, reset=False)
        if self.learned_ is None:
            return self.classes_[np.full(len(sheet), self._usual)]
        with _as_value_error():
            predictions = predict(sheet, Source("the learned program", self.program_))
        return self.classes_[[self._codes[prediction.value] for prediction in predictions.items]]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _sheet(self, X: Any, reset: bool) -> Sheet:
        """A DataFrame keeps the type of each column. Its index is no feature."""
        if hasattr(X, "iloc") and X.ndim == 2 and X.size:
            columns = [series_cells(series) for _, series in X.items()]
        else:
            array = np.array(X, dtype=object) if isinstance(X, list) else X
            array = check_array(array, dtype=None, ensure_all_finite=False, estimator=self)
            columns = [stored_cells(column) for column in array.T.tolist()]
        validate_data(self, X, skip_check_array=True, reset=reset)
        names = getattr(self, "feature_names_in_", [f"x{position}" for position in range(len(columns))])
        with _as_value_error():
            check_size(1, len(columns), len(columns) * len(columns[0]), "X")
        return Sheet(UNNAMED, "X", tuple(distinct_names(dict(enumerate(names))).values()), tuple(columns))

    def _encoded(self, y: Any) -> Any:
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        labels = column_or_1d(y, warn=True)
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) > MAX_CLASSES:
            raise ValueError(f"y has more classes than the limit of {MAX_CLASSES}")
        return codes

    def _positive(self, values: list[Value]) -> Value | None:
        if self.positive is None:
            return None
        if self.positive not in (classes := self.classes_.tolist()) or len(classes) > 2:
            raise ValueError(f"positive={self.positive!r} must be one of two classes, and y has {classes}")
        return values[int(classes.index(self.positive))]


def _class_values(classes: Any) -> list[Any]:
    """What rules call the classes: their labels, unless a table would read two alike or one as missing."""
    cells: list[Stored] = stored_cells(classes.tolist())
    try:
        values = respelled(read_labels(Sheet(UNNAMED, "y", ("y",), (cells,)), "y"))[0].values
    except InputError:
        values = []
    return values if len(set(values) - {None}) == len(cells) else [f"class_{n}" for n in range(len(cells))]


@contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ValueError(str(error)) from error
