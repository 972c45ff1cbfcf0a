"""Tools for developers, run from a checkout as `python -m tools.GAME`. They are not in the wheel."""
