"""Scores, as pure functions of verdicts, settings and people's decisions."""
