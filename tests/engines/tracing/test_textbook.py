import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core import GameError
from engines.tracing.minimax import ALGORITHMS, trace_minimax
from engines.tracing.textbook import (
    MOST_LEAVES,
    MOST_PLIES,
    TEXTBOOK,
    best_first,
    even_tree,
    leaves_of,
    plies_of,
    read_outline,
    textbook_tree,
    write_outline,
)
from tests.engines.tracing.trees import outlines
from tests.mutation import mutations_of


def value_of(outline, pick=max, other=min):
    return outline if isinstance(outline, int) else pick(value_of(part, other, pick) for part in outline)


@given(outlines)
def test_a_tree_of_any_shape_is_read_back_and_has_its_minimax_value(outline):
    assert read_outline(write_outline(outline)) == outline
    for each in (outline, best_first(outline)):
        assert {trace_minimax(textbook_tree(each), name).value for name in ALGORITHMS} == {value_of(outline)}


@pytest.mark.parametrize("text", ["[[3, 5], [2, [9, -1]]]", " (3 5)(2 (+9 −1)) ", "{{3,5,},{2,{9,-1}}}"])
def test_a_tree_is_read_as_people_write_it(text):
    assert read_outline(text) == ((3, 5), (2, (9, -1)))


def test_bare_numbers_fill_the_current_shape():
    assert read_outline("4, 5 6", (1, (2, 3))) == (4, (5, 6))


@pytest.mark.parametrize(("branching", "plies"), [(1, 6), (2, 6), (3, 4), (4, 3), (9, 2)])
def test_an_even_tree_has_the_shape_asked_for_and_always_the_same_leaves(branching, plies):
    outline = even_tree(branching, plies)
    assert (len(leaves_of(outline)), plies_of(outline)) == (branching**plies, plies)
    assert outline == even_tree(branching, plies)


@pytest.mark.parametrize(
    ("branching", "plies", "cause"), [(3, 5, "243 leaves"), (1, 7, "6 plies"), (10, 1, "9 branches")]
)
def test_an_even_tree_past_a_limit_is_refused(branching, plies, cause):
    with pytest.raises(GameError, match=cause):
        even_tree(branching, plies)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2", "27 numbers, not 2"),
        ("", "27 numbers, not 0"),
        ("[100]", "-99 to 99"),
        ("[1 x]", "'x'"),
        ("[[1 2] [3", "never closed"),
        ("[1 2]]", "no bracket of its kind"),
        ("[1 2)", "no bracket of its kind"),
        ("[1 []]", "empty"),
        ("[1 2 3 4 5 6 7 8 9 10]", "9 branches, not 10"),
        ("1 [[[[[[1]]]]]]", "6 plies"),
        pytest.param("[" * 10**6, "6 plies", id="very deep"),
        pytest.param("[1 2]" * 10**6, "100 leaves", id="very wide"),
    ],
)
def test_a_bad_tree_is_refused_with_the_cause(text, cause):
    with pytest.raises(GameError, match=cause):
        read_outline(text)


@given(st.one_of(mutations_of(write_outline(TEXTBOOK)), mutations_of("[[1] 2]")))
def test_mutated_text_gives_a_tree_within_the_limits_or_our_own_error(text):
    try:
        tree = textbook_tree(read_outline(text))
    except GameError:
        return
    assert 0 < len(tree.values) <= MOST_LEAVES and 0 < tree.depth <= MOST_PLIES
