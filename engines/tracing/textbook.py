"""Trees that are nothing but a shape and the numbers on its leaves, as textbooks draw them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeAlias

from engines.core import ImpossiblePositionError, UnreadableError
from engines.core.errors import quoted
from engines.core.seeded_random import SeededRandom
from engines.tracing.minimax import GameTree
from engines.tracing.trace import Node, counted

Outline: TypeAlias = "int | tuple[Outline, ...]"  # a leaf's value, or a node's branches

TEXTBOOK: Outline = (
    ((8, 7, 3), (9, 1, 6), (2, 4, 1)),
    ((1, 3, 5), (3, 9, 2), (6, 5, 2)),
    ((1, 2, 3), (9, 7, 2), (11, 6, 4)),
)
LEAF_VALUES = range(-99, 100)
MOST_LEAVES, MOST_PLIES, MOST_BRANCHES = 100, 6, 9
_BRANCH_NAMES = ("ABCDEFGHI", "123456789", "abcdefghi")  # for each ply in turn
_VALUE_OF_WORD = {str(value): value for value in LEAF_VALUES}
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_WORD = re.compile(r"[][(){}]|[^][(){}\s,]+")


def textbook_tree(outline: Outline = TEXTBOOK) -> GameTree:
    """Its `values` run from left to right, and a leaf's state is its place among them."""
    values: dict[Node, int] = {}

    def grow(node: Node, part: Outline) -> None:
        if isinstance(part, int):
            node.state, values[node] = len(values), part
            return
        for name, branch in zip(_BRANCH_NAMES[node.depth % len(_BRANCH_NAMES)], part, strict=False):
            grow(node.add(None, node.label + name), branch)

    grow(root := Node(None), outline)
    return GameTree(root, plies_of(outline), ("Max", "Min"), values)


def leaves_of(outline: Outline) -> list[int]:
    return [outline] if isinstance(outline, int) else [leaf for part in outline for leaf in leaves_of(part)]


def plies_of(outline: Outline) -> int:
    return 0 if isinstance(outline, int) else 1 + max(map(plies_of, outline))


def branching_of(outline: Outline) -> int:
    """The most branches at any node."""
    return 0 if isinstance(outline, int) else max(len(outline), *map(branching_of, outline))


def with_leaves(outline: Outline, leaves: Iterable[int]) -> Outline:
    """The same shape, with these values from left to right."""
    values = iter(leaves)
    return next(values) if isinstance(outline, int) else tuple(with_leaves(part, values) for part in outline)


def random_leaves(seed: int) -> Iterator[int]:
    rng = SeededRandom(seed)
    return (1 + rng.below(9) for _ in count())


def even_tree(branching: int, plies: int) -> Outline:
    """A shape always gets the same leaves, so all students see one tree. Raises ImpossiblePositionError."""
    _check_size(plies=plies, branches=branching)
    if branching**plies > MOST_LEAVES:
        raise ImpossiblePositionError(
            f"{branching} branches to depth {plies} make {branching**plies:,} leaves, "
            f"and a tree has at most {MOST_LEAVES}"
        )
    if (branching, plies) == (branching_of(TEXTBOOK), plies_of(TEXTBOOK)):
        return TEXTBOOK
    shape: Outline = 0
    for _ in range(plies):
        shape = (shape,) * branching
    return with_leaves(shape, random_leaves(branching**plies))


def best_first(outline: Outline) -> Outline:
    """The same tree with each side's best move first."""

    def ordered(part: Outline, *, maximising: bool) -> Outline:
        if isinstance(part, int):
            return part
        branches = (ordered(branch, maximising=not maximising) for branch in part)
        # Once a branch is in order, its first leaf holds its value.
        return tuple(sorted(branches, key=lambda branch: leaves_of(branch)[0], reverse=maximising))

    return ordered(outline, maximising=True)


def write_outline(outline: Outline) -> str:
    return str(outline) if isinstance(outline, int) else f"[{' '.join(map(write_outline, outline))}]"


def read_leaf(text: str) -> int:
    """Raises UnreadableError."""
    value = _VALUE_OF_WORD.get(text.strip().removeprefix("+").replace("−", "-"))
    if value is None:
        raise UnreadableError(
            f"a leaf is a whole number from {LEAF_VALUES[0]} to {LEAF_VALUES[-1]}, not {quoted(text)}"
        )
    return value


def read_outline(text: str, current: Outline = TEXTBOOK) -> Outline:
    """Nested brackets, of which the outermost may be left out; or bare numbers, for the `current` shape.

    Raises UnreadableError or ImpossiblePositionError.
    """
    top = _read_branches(text)
    if all(isinstance(part, int) for part in top):
        if len(top) != (wanted := len(leaves_of(current))):
            raise UnreadableError(
                f"this shape takes {counted(wanted, 'number')}, not {len(top)}; "
                "for another, use brackets: [[3 5] [2 [9 1]]]"
            )
        return with_leaves(current, leaves_of(top))
    outline = top[0] if len(top) == 1 else top
    _check_size(plies=plies_of(outline), branches=branching_of(outline))
    return outline


def _read_branches(text: str) -> tuple[Outline, ...]:
    """What lies outside all brackets. A tree that is too large is refused before the rest is read."""
    open_brackets: list[str] = []
    unfinished: list[list[Outline]] = [[]]
    leaves = 0
    for word in (match[0] for match in _WORD.finditer(text)):
        if word in _CLOSERS:
            open_brackets.append(word)
            unfinished.append([])
        elif word in _CLOSERS.values():
            if not open_brackets or word != _CLOSERS[open_brackets.pop()]:
                raise UnreadableError(f"a {word} has no bracket of its kind to close")
            if not (branches := unfinished.pop()):
                raise UnreadableError("a pair of brackets is empty")
            unfinished[-1].append(tuple(branches))
        else:
            unfinished[-1].append(read_leaf(word))
            leaves += 1
        _check_size(leaves=leaves, plies=len(open_brackets))
    if open_brackets:
        raise UnreadableError(f"a {open_brackets[-1]} is never closed")
    return tuple(unfinished[0])


def _check_size(*, leaves: int = 0, plies: int = 0, branches: int = 0) -> None:
    if leaves > MOST_LEAVES:
        raise ImpossiblePositionError(f"a tree has at most {MOST_LEAVES} leaves")
    if plies > MOST_PLIES:
        raise ImpossiblePositionError(f"a tree is at most {MOST_PLIES} plies deep")
    if branches > MOST_BRANCHES:
        raise ImpossiblePositionError(f"a node has at most {MOST_BRANCHES} branches, not {branches}")
