"""People's own algorithms: the searches around their functions, and the process that isolates them."""
