"""The compiled engine: move generation, search, evaluation and tablebases."""
