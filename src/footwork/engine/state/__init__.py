"""What changes during a fight, and the interfaces that the rules talk through."""
