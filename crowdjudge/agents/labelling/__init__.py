"""Labelling teams: two members and a leader put items into a task's categories. Triage is one such task."""
