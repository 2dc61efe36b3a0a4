"""Maximum likelihood with standard errors, for any family that has a likelihood.

    infer.py        the whole job: estimates, standard errors and the overall test
    likelihood.py   the log-likelihood, the information I, and the covariance, inverse(I)
    sandwich.py     the robust covariance, for rows in groups
    separation.py   which estimates are unbounded; firth.py keeps them finite

docs/statistics.md gives the methods. As in the solvers, the long axis comes last: the design matrix
is (terms x rows) with the intercept first, and logits are (outputs x rows). Weights are
(equations x terms), where K classes have K - 1 equations.
"""
