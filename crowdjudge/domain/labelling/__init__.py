"""Labelling: a task and its items, what a trial made of them, and how well it did."""
