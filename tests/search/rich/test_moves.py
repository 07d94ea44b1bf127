from fourfold.expressions import OPERATORS
from fourfold.search.rich import moves


def test_the_search_has_a_move_for_every_operator():
    assert set(moves.OPERATOR_OF) == set(OPERATORS)


def test_every_move_has_a_cost_and_a_bit_in_a_c_int():
    assert len(moves.COSTS) == moves.LEAF < moves.ROOTED <= 32
