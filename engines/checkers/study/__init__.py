"""Learning from games: reviews, problems, lessons and gambits. Only a search loads numba."""
