"""Turns what a person gives, as flags, files or settings, into positions and searches."""
