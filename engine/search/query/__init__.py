"""What was asked: the query syntax, filters and the checked request."""
