"""The terms of art, each in a sentence. The page explains them in place; Help lists them."""

from dataclasses import dataclass

from linclass.core.messages import Message


@dataclass(frozen=True)
class GlossaryEntry:
    """`names` are the ways in which the page spells the term, the usual one first."""

    meaning: Message
    names: list[Message]


def _entry(*names: Message, means: Message) -> GlossaryEntry:
    return GlossaryEntry(means, list(names))


def glossary() -> list[GlossaryEntry]:
    return [*_of_tables(), *_of_training(), *_of_scores(), *_of_statistics()]


def _of_tables() -> list[GlossaryEntry]:
    return [
        _entry(Message("label"), means=Message("The column whose class the model predicts.")),
        _entry(
            Message("positive class"),
            means=Message("Of two classes, the one whose probability and odds are reported."),
        ),
        _entry(
            Message("terms"),
            Message("term"),
            means=Message(
                "What gets a weight: a column, or something made of columns, such as a logarithm "
                "or a product."
            ),
        ),
        _entry(
            Message("degree"),
            means=Message(
                "The highest power of the number columns; above 1, the boundary can bend."
            ),
        ),
        _entry(
            Message("standardise"),
            means=Message(
                "To give each number column a mean of 0 and a spread of 1 for training, so that "
                "its units do not matter."
            ),
        ),
        _entry(
            Message("hold-out"),
            Message("held out"),
            Message("held-out"),
            Message("holding out"),
            means=Message(
                "Rows kept out of training, so that they can show how the model does on rows that "
                "it has not seen."
            ),
        ),
        _entry(
            Message("seed"),
            means=Message("The number that fixes every random choice, so that a run repeats."),
        ),
        _entry(
            Message("design matrix"),
            means=Message(
                "The numbers that a model is fitted to: a row for each case, and a column for "
                "each weight."
            ),
        ),
        _entry(
            Message("imputation"),
            means=Message("Filling a blank with a stand-in, such as the median of its column."),
        ),
        _entry(
            Message("leakage"),
            means=Message(
                "When a feature gives the label away, or test rows inform training, so that "
                "scores are too good to be true."
            ),
        ),
    ]


def _of_training() -> list[GlossaryEntry]:
    return [
        _entry(
            Message("softmax"),
            means=Message(
                "The function that turns a score for each class into probabilities that sum to 1."
            ),
        ),
        _entry(
            Message("sigmoid"),
            means=Message(
                "The function 1 / (1 + exp(-z)), which turns a score into a probability."
            ),
        ),
        _entry(
            Message("penalty"),
            means=Message(
                "A cost on large weights, which keeps the model from fitting the noise in its rows."
            ),
        ),
        _entry(
            Message("λ"),
            means=Message(
                "The penalty's strength as most textbooks write it: λ = 1 / C, and 0 is no penalty."
            ),
        ),
        _entry(
            Message("C"),
            means=Message(
                "The penalty as scikit-learn writes it: C = 1 / λ, so a smaller C keeps the "
                "weights smaller."
            ),
        ),
        _entry(
            Message("L1 share"),
            means=Message(
                "The part of the penalty that is on the weights' sizes rather than their squares, "
                "which sets some weights to exactly 0."
            ),
        ),
        _entry(
            Message("learning rate"),
            Message("at rate"),
            means=Message(
                "How far a step goes down the gradient: too small is slow, too large overshoots."
            ),
        ),
        _entry(
            Message("gradient"),
            means=Message("For each weight, how fast the loss rises as that weight grows."),
        ),
        _entry(
            Message("batch size"),
            means=Message("The number of rows from which each update is worked out."),
        ),
        _entry(
            Message("iteration"),
            means=Message("One step of the solver; for descent, one pass over the rows."),
        ),
        _entry(
            Message("tolerance"),
            means=Message("How near the best weights a fit must come to count as converged."),
        ),
        _entry(
            Message("class weights"),
            means=Message("Factors that make some classes' rows count for more in training."),
        ),
        _entry(
            Message("loss"),
            means=Message("How wrong the model is on the average row; training lowers it."),
        ),
        _entry(
            Message("linear predictor"),
            means=Message("The intercept plus each weight times its term; also called the logit."),
        ),
        _entry(
            Message("regularisation"),
            means=Message(
                "Training with a penalty on large weights: ridge (L2), the lasso (L1), or a mix "
                "of the two."
            ),
        ),
    ]


def _of_scores() -> list[GlossaryEntry]:
    return [
        _entry(
            Message("accuracy"),
            means=Message("The share of rows whose class is predicted rightly."),
        ),
        _entry(
            Message("balanced accuracy"),
            Message("balanced"),
            means=Message(
                "The mean of the classes' recalls, in which a rare class counts as much as a "
                "common one."
            ),
        ),
        _entry(
            Message("baseline"),
            means=Message("The score of always saying the commonest class: the score to beat."),
        ),
        _entry(
            Message("cross-validation"),
            Message("cross-validated"),
            Message("folds"),
            means=Message(
                "The rows are dealt into folds, and each fold is predicted by a model trained on "
                "the others."
            ),
        ),
        _entry(
            Message("log loss"),
            means=Message(
                "The mean of -log(the probability given to the true class): lower is better, and "
                "a confident mistake costs most."
            ),
        ),
        _entry(
            Message("95% interval"),
            Message("95% low"),
            Message("95% high"),
            Message("intervals"),
            means=Message(
                "A range of values that fit these rows; 95 in 100 ranges made this way hold the "
                "true value."
            ),
        ),
        _entry(
            Message("threshold"),
            means=Message("The probability above which the positive class is predicted."),
        ),
        _entry(
            Message("confusion matrix"),
            means=Message("For each true class, how many of its rows were given each class."),
        ),
        _entry(
            Message("precision"),
            means=Message("Of the rows predicted to be in a class, the share that truly are."),
        ),
        _entry(
            Message("recall"),
            means=Message("Of the rows truly in a class, the share that the model finds."),
        ),
        _entry(
            Message("F1"),
            means=Message("The harmonic mean of precision and recall, high only if both are."),
        ),
        _entry(
            Message("AUC"),
            means=Message(
                "The area under the ROC curve: the chance that a row of the class is ranked above "
                "a row of another."
            ),
        ),
        _entry(
            Message("ROC curve"),
            means=Message(
                "True against false positives at every threshold; the area under it is 1 for a "
                "perfect ranking and 0.5 for chance."
            ),
        ),
    ]


def _of_statistics() -> list[GlossaryEntry]:
    return [
        _entry(
            Message("odds"),
            means=Message("How many times likelier one class is than the other: p / (1 - p)."),
        ),
        _entry(
            Message("estimate"),
            means=Message(
                "How much the linear predictor changes when the term rises by 1 and the others "
                "stay. In logistic regression that is the logarithm of the odds."
            ),
        ),
        _entry(
            Message("odds ratio"),
            means=Message(
                "What the odds are multiplied by when the term rises by 1 and the others stay; 1 "
                "is no effect."
            ),
        ),
        _entry(
            Message("std. error"),
            means=Message("How much the estimate would vary between samples of this size."),
        ),
        _entry(Message("z"), means=Message("The estimate divided by its standard error.")),
        _entry(
            Message("p"),
            means=Message(
                "The chance of a result at least this far from no effect, if there truly were none."
            ),
        ),
        _entry(
            Message("reference"),
            means=Message("The level with which a column's other levels are compared."),
        ),
        _entry(
            Message("Firth's correction"),
            means=Message(
                "A slight penalty that lessens the bias of small samples, and keeps estimates "
                "finite when the classes are separable."
            ),
        ),
        _entry(
            Message("log-likelihood"),
            means=Message(
                "The logarithm of the probability that the model gives to the labels seen; nearer "
                "0 is a closer fit."
            ),
        ),
        _entry(
            Message("deviance"),
            means=Message("The log-likelihood times -2; lower is a closer fit."),
        ),
        _entry(
            Message("AIC"),
            means=Message(
                "The deviance plus twice the number of weights; of two models of the same rows, "
                "prefer the lower."
            ),
        ),
        _entry(
            Message("McFadden's R squared"),
            means=Message("The share of the deviance of intercepts alone that the terms remove."),
        ),
        _entry(
            Message("likelihood-ratio"),
            means=Message(
                "A test of whether some terms together improve the fit by more than chance would."
            ),
        ),
        _entry(
            Message("collinear"),
            means=Message(
                "Of a term that other terms add up to, or nearly so, so that their effects cannot "
                "be told apart."
            ),
        ),
        _entry(
            Message("sandwich estimator"),
            means=Message(
                "A covariance that allows for groups or sampling weights, and gives robust "
                "standard errors."
            ),
        ),
        _entry(
            Message("marginal effect"),
            means=Message(
                "How much a probability changes with one column, on average over the rows."
            ),
        ),
        _entry(
            Message("external validation"),
            means=Message(
                "Scoring a model on rows from another place or time than those it was fitted to."
            ),
        ),
        _entry(
            Message("proportional odds"),
            means=Message(
                "The assumption that a term has the same odds ratio wherever the ordered classes "
                "are cut in two."
            ),
        ),
        _entry(
            Message("cut point"),
            means=Message(
                "In an ordinal model, the value of the terms' weighted sum at which the classes "
                "above and below it are equally likely."
            ),
        ),
    ]
