"""Review: applying decisions, the doubts that remain, and how far those could move the ranking."""
