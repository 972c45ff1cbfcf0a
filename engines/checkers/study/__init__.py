"""Learning from games: reviews, problems, lessons and gambits. Only a search loads numba."""

from engines.checkers.study.analyst import Analyst
from engines.checkers.study.review import Review, annotated, review

__all__ = ["Analyst", "Review", "annotated", "review"]
