"""What the two lists hold. Each kind of list has a module with its request."""
