"""Benchmarks of agreement, cost and speed, and the simulated provider."""
