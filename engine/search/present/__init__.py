"""The locate and assemble stages: from an order to the rows of an answer."""
