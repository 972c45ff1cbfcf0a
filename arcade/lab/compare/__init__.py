"""Comparing algorithms on the same positions. Only `screen` and `setup` need Textual."""
