"""The two roundings that `//` does not give."""


def round_up(amount: int, divisor: int) -> int:
    return (amount + divisor - 1) // divisor


def toward_zero(amount: int, divisor: int) -> int:
    """A share of a penalty with the fraction dropped: a quarter of -3 is 0."""
    return amount // divisor if amount >= 0 else -(-amount // divisor)
