"""Makes the weights, books and problems of checkers, and measures its strength in matches."""
