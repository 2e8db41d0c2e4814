"""The second pass: a transformer reads the best definitions, and they are ordered anew."""
