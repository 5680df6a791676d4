"""How large an expression and its values may be."""

MAX_SOURCE_LENGTH = 2_000
"""Characters in an expression."""

MAX_DEPTH = 100
"""Levels in an expression's tree. Each operator of a chain such as `a + b + c` is a level."""

MAX_VALUE_SIZE = 100_000
"""Characters plus items in a result, or in any text that is built on the way to one."""

MAX_VALUE_DEPTH = 100
"""Levels of lists and objects in a result, or in a list that is turned into text."""

MAX_STEPS = 100_000
"""List items, at any depth, that one evaluation may hand to its operators and functions."""

CHARACTERS_PER_STEP = 5
"""Characters that count as one list item. The slowest text, all surrogates, costs about that."""

PARTS_PER_STEP = 2
"""An arrow costs a step for each item, and one more for this many nodes of its body."""

SHORT_TEXT = 100
"""Characters below which a text on its own is not worth counting."""

CACHED_EXPRESSIONS = 1_024

CACHED_TREES = 128
"""Enough for one game's rules, which are parsed, checked and compiled in turn."""
