"""Scopes, declarations and expressions, from a full parse. Each language is a folder of data."""
