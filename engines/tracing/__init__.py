"""Small searches in plain Python that record every step, for the lab. None of it is public API."""
