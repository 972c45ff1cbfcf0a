"""The flow of a game: who moves, what is saved, and what is cancelled. Nothing here imports Textual."""
