"""Maps in threads."""

import threading

import pytest

from sparv_gramprof.core.parallel import cores, ordered_map


def test_nested_maps_keep_their_order_and_stay_in_their_thread_while_all_cores_are_busy():
    together = threading.Barrier(cores(), timeout=30)

    def outer(number):
        together.wait()
        inner = list(ordered_map(lambda item: (number * item, threading.get_ident()), range(50)))
        together.wait()
        return [value for value, _ in inner], {thread for _, thread in inner} == {threading.get_ident()}

    assert list(ordered_map(outer, range(cores()))) == [([n * i for i in range(50)], True) for n in range(cores())]


def test_an_error_in_a_nested_map_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(lambda number: list(ordered_map(lambda item: 1 / item, [1, number, 2])), [1, 0, 2]))
