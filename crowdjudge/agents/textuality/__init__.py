"""Textuality: how well each item is written."""
