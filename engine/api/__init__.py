"""What the engine takes and gives back: plain frozen types, errors and limits."""
