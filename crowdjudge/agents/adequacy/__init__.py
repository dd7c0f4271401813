"""Adequacy: how much of the requirements a report covers."""
