"""Footwork."""
