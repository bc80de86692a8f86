"""The questions that the rules leave open, measured and written up."""
