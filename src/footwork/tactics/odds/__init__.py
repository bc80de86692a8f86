"""Exact odds, by going through every roll with the functions that the fight itself uses."""
