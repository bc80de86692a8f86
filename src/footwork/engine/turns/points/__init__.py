"""Maneuver Points: each turn a budget is divided among attack, defense, movement and more."""
