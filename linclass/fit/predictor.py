"""The half of LinearClassifier that turns fitted weights into predictions."""

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.arrays import Floats
from linclass.core.matrix import Matrix, logits_of
from linclass.core.messages import Message
from linclass.fit import inputs
from linclass.fit.decision import DecisionRule
from linclass.fit.estimator import Estimator, NotFittedError, hidden_when, with_sklearn_namesake
from linclass.fit.families import FAMILIES
from linclass.fit.inputs import Labels


def _lacks_probabilities(classifier: "Predictor") -> Message | None:
    family = FAMILIES.get(str(classifier.model))
    if family and not family.has_probabilities:
        return Message(
            "A {model} model has no probabilities: see predict_outputs.", model=family.name
        )
    return None


class Predictor(Estimator):
    model: str

    classes_: Labels
    coef_: Floats
    intercept_: Floats
    model_: str
    n_features_in_: int

    def decision_function(self, X: ArrayLike) -> Floats:
        """A score for each row and class. Of two classes, one number: positive for classes_[1]."""
        logits = self._logits(X)
        scores = self.rule_.decision_function(logits)
        return scores if len(self.classes_) > 2 else scores[:, 1]

    def predict(self, X: ArrayLike) -> Labels:
        logits = self._logits(X)
        return self.classes_[self.rule_.predict(logits)]

    def predict_outputs(self, X: ArrayLike) -> Floats:
        """The raw outputs, such as one-vs-rest's sigmoids before they are made to sum to 1."""
        logits = self._logits(X)
        return self.rule_.outputs(logits)

    @hidden_when(_lacks_probabilities)
    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities (rows x classes), in the order of classes_."""
        logits = self._logits(X)
        return self.rule_.probabilities(logits)

    @hidden_when(_lacks_probabilities)
    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The log-probabilities, which are finite even where a probability rounds to 0."""
        logits = self._logits(X)
        return self.rule_.log_probabilities(logits)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the rows that are classified rightly."""
        predicted = self.predict(X)
        right = predicted == inputs.as_labels(y, len(predicted))
        return float(np.average(right, weights=inputs.as_sample_weights(sample_weight, len(right))))

    @property
    def rule_(self) -> DecisionRule:
        return DecisionRule(FAMILIES[self.model_], len(self.classes_))

    @property
    def _coef_by_output(self) -> Floats:
        return np.broadcast_to(self.coef_, (len(self.intercept_), self.coef_.shape[1]))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def _check_columns(self, X: object, matrix: Matrix) -> None:
        names = getattr(self, "feature_names_in_", None)
        inputs.check_same_columns(X, matrix.shape[1], self.n_features_in_, names)

    def _logits(self, X: ArrayLike) -> Floats:
        if not self.__sklearn_is_fitted__():
            message = Message("This LinearClassifier is not fitted yet: call fit.")
            raise with_sklearn_namesake(NotFittedError)(str(message))
        matrix = inputs.as_matrix(X)
        self._check_columns(X, matrix)
        return logits_of(matrix, self._coef_by_output, self.intercept_)
