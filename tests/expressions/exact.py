"""Comparing values as the language tells them apart, which Python's `==` does not."""

import math


def exact(value):
    """A form in which NaN equals NaN and 1 equals 1.0, but -0 is not 0 and true is not 1."""
    if isinstance(value, bool):
        return ("boolean", value)
    if isinstance(value, int | float):
        return ("NaN",) if math.isnan(value) else ("number", value, math.copysign(1, value))
    if isinstance(value, list):
        return [exact(item) for item in value]
    if isinstance(value, dict):
        return {key: exact(item) for key, item in value.items()}
    return value
