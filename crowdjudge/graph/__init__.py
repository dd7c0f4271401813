"""State, context and wiring of the two graphs, assess and label."""
