"""Turning what was found into the rows of an answer."""
