"""Finding the candidate files for a query."""
