"""The compiled searches: the default solver, and the rungs of the ladder."""
