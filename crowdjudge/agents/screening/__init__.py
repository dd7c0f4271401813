"""Screening: what must earn nothing, and what a person should look at."""
