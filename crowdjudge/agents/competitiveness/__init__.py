"""Competitiveness: how rare the bugs of a report are."""
