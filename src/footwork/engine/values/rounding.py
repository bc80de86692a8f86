"""The two roundings that `//` does not give."""

from mypy_extensions import i64


def round_up(amount: i64, divisor: i64) -> i64:
    return (amount + divisor - 1) // divisor


def toward_zero(amount: i64, divisor: i64) -> i64:
    """A share of a penalty with the fraction dropped: a quarter of -3 is 0."""
    return amount // divisor if amount >= 0 else -(-amount // divisor)
