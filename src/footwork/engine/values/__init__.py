"""What never changes during a fight: dice, hexes, weapons, characters, rule sets."""
