"""The book's maneuvers, with those of Martial Arts and the Delver rules."""
