"""For someone with the board game in front of them: the finder names the board, and Chips solves on it."""
