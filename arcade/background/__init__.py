"""Work that must not hold up the screen: jobs on threads, and tasks in other processes."""
