"""A seeded synthetic corpus with planted changes, for the demo, the tests and the benchmarks."""

from sparv_gramprof.synthetic.corpus import write_corpus
from sparv_gramprof.synthetic.language import CHANGE_YEAR, PLANTED

__all__ = ["CHANGE_YEAR", "PLANTED", "write_corpus"]
