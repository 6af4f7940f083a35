"""The scikit-learn estimator."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.utils import estimator_checks

from hypolog.sklearn import RuleClassifier

LOANS = pd.read_csv(Path(__file__).parents[2] / "examples/tables/loans.csv")
X, Y = LOANS.drop(columns="approved"), LOANS["approved"]


def test_it_cross_validates():
    assert cross_val_score(RuleClassifier(noisy=False), X, Y, cv=2, error_score="raise").mean() > 0.8


def test_a_pickled_model_predicts_rows_with_gaps_and_new_values():
    model = pickle.loads(pickle.dumps(clone(RuleClassifier(noisy=False)).fit(X, Y)))
    assert "job(" in model.program_
    rows = [(1, 80000, "salaried", None, "no", None), (1, None, "salaried", "boat", "yes", "x")]
    assert model.predict(pd.DataFrame(rows, columns=X.columns)).tolist() == ["yes", "no"]
    with pytest.raises(ValueError, match="many is not a number"):
        model.predict(X.head(1).assign(income="many"))


@pytest.mark.parametrize("classes", [[2.0, 0.0, 7.0], ["Red", "RED", ""]])
def test_labels_come_back_as_they_were_given(classes):
    features = np.array([[n % 3 + 0.5, n % 2] for n in range(30)])
    labels = np.array(classes * 10)
    predicted = RuleClassifier().fit(features, labels).predict(features)
    assert (predicted.dtype, predicted.tolist()) == (labels.dtype, labels.tolist())


def test_without_a_rule_it_gives_the_commonest_class():
    assert RuleClassifier().fit([[1], [1], [1]], ["a", "b", "b"]).predict([[2]]).tolist() == ["b"]
    assert RuleClassifier().fit([[1], [2]] * 4, list("abbbbabb")).predict([[2]]).tolist() == ["b"]


@pytest.mark.parametrize(
    "name",
    [
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_set_params",
        "check_estimators_unfitted",
        "check_estimators_empty_data_messages",
        "check_classifiers_regression_target",
        "check_classifiers_one_label",
        "check_supervised_y_no_nan",
        "check_requires_y_none",
        "check_complex_data",
        "check_fit1d",
        "check_n_features_in_after_fitting",
    ],
)
def test_the_quick_checks_of_scikit_learn(name):
    getattr(estimator_checks, name)("RuleClassifier", RuleClassifier())
