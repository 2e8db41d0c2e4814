"""What was asked: the query syntax, the checked request, and the analyse stage."""
