"""Maximum likelihood with standard errors, for any family that has a likelihood.

docs/statistics.md gives the methods. As in the solvers, the long axis comes last: the design matrix
is (terms x rows) with the intercept first, and logits are (outputs x rows). Weights are
(equations x terms), where K classes have K - 1 equations.
"""
