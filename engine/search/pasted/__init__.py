"""Finding what a pasted text points at: the places that it names, and the lines that emit its messages."""
