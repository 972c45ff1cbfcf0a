"""Textbook trees of any shape, and the nodes of a trace."""

from hypothesis import strategies as st

from engines.tracing.textbook import MOST_PLIES, plies_of

outlines = st.recursive(
    st.integers(-99, 99), lambda parts: st.lists(parts, min_size=1, max_size=4).map(tuple), max_leaves=30
).filter(lambda outline: 0 < plies_of(outline) <= MOST_PLIES)


def nodes_of(trace):
    return [node for level in trace.steps[-1].node.path[0].levels() for node in level]
