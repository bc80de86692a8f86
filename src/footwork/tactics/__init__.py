"""Exact odds, the search for good plans, and the policies that play a fighter."""
