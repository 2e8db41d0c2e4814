"""The retrieve stage: the candidate files for a query, and where its words lie in them."""
