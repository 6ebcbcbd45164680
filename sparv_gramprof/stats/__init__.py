"""The statistics: distances, permutation tests, effect sizes, intervals and change points."""
