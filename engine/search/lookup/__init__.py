"""What the stages look up in the index: postings, spellings and vectors, kept for each generation."""
