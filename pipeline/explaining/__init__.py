"""What each step of a pipeline did to a passage, and why."""
