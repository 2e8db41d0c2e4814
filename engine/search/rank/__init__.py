"""The ranked modes: legs, fusion, signals and weights."""
