"""Work that must not hold up the screen: jobs on threads, and chores in other processes."""
