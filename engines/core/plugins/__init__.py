"""People's own algorithms: the searches around their functions, and the process that keeps those apart."""
