from random import Random

from sparv_gramprof.korp.variable_queries import CqpWriter
from sparv_gramprof.queries.parsing import parse
from tests.queries import naive
from tests.queries.test_matching import SENTENCES, spans


def test_a_query_that_is_written_for_korp_matches_what_the_variant_does():
    random = Random(5)
    for _ in range(60):
        query, expected = naive.cqp_query(random)
        assert spans(CqpWriter({}, "").sequence(parse(query))) == expected(SENTENCES), query


def test_quotation_marks_and_special_characters_stay_text():
    assert CqpWriter({}, "").sequence(parse('"')) == '[word = """" %c]'
    assert CqpWriter({}, "").sequence(parse("t.ex.")) == r'[word = "t\.ex\." %c]'
