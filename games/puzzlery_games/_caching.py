"""Caches that are bounded by bytes, for games and for the platform.

A cache needs such a bound if the size of an entry depends on what people store or send.
docs/hosts/scaling.md lists them all.
"""

import gc
import sys
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from functools import wraps
from threading import Condition
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import cachetools

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")

MB = 1_000_000
# A cache's own record of one entry.
_ENTRY_BYTES = 300
_SAMPLE = 64

_forgetters: list[Callable[[], None]] = []


class Shared:
    """An object that many entries use, such as a word list. No entry is charged for it."""

    @property
    def _cache_key(self) -> Hashable:
        """Stands for it among a function's arguments, so that the cache does not keep it alive."""
        raise NotImplementedError


_UNCOUNTED = (Shared, type, ModuleType, FunctionType, Enum)


def size_of(value: object, without: Iterable[object] = ()) -> int:
    """Roughly the memory that an entry holds. A large collection is judged by a sample."""
    total, seen, waiting = 0.0, set(map(id, without)), [(value, 1.0)]
    while waiting:
        each, weight = waiting.pop()
        if id(each) in seen or isinstance(each, _UNCOUNTED):
            continue
        seen.add(id(each))
        total += weight * sys.getsizeof(each)
        # The garbage collector leaves out the keys of a dict if they are all text.
        groups = (each, each.values()) if isinstance(each, dict) else (gc.get_referents(each),)
        for parts in map(list, groups):
            sample = parts[:: len(parts) // _SAMPLE or 1]
            waiting += ((part, weight * len(parts) / len(sample)) for part in sample)
    return _ENTRY_BYTES + round(total)


def cached(
    most_bytes: int, size: Callable[[Any], int] = size_of
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`. Threads that ask for the same thing at once wait for one result.

    `size` measures a result. The arguments are counted as well, since the cache holds them too.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        entries: cachetools.LRUCache[Any, tuple[T, int]]
        entries = cachetools.LRUCache(most_bytes, lambda entry: entry[1])

        @cachetools.cached(entries, _key, condition=Condition())
        def entry(*args: P.args, **kwargs: P.kwargs) -> tuple[T, int]:
            result = function(*args, **kwargs)
            return result, size(result) + size_of(_key(*args, **kwargs))

        _forgetters.append(entry.cache_clear)

        @wraps(function)
        def result(*args: P.args, **kwargs: P.kwargs) -> T:
            return entry(*args, **kwargs)[0]

        return result

    return decorate


def forget_all() -> None:
    """Empty the cache of every `cached` function, in a process that has finished with them."""
    for forget in _forgetters:
        forget()
    gc.collect()


def _key(*args: object, **kwargs: object) -> Hashable:
    keys = [each._cache_key if isinstance(each, Shared) else each for each in args]
    return *keys, *kwargs.items()


class Bounded(cachetools.LRUCache[K, T]):
    """A dict that drops its least recently used values. Use it from one thread.

    A value that is larger than the bound is kept alone, rather than made again for every use.
    """

    def __init__(
        self,
        most_bytes: int,
        size: Callable[[T], int] = size_of,
        dropped: Callable[[K], None] = lambda key: None,
    ) -> None:
        super().__init__(most_bytes, lambda value: min(size(value), most_bytes))
        self._on_drop = dropped

    def popitem(self) -> tuple[K, T]:
        key, value = super().popitem()
        self._on_drop(key)
        return key, value
