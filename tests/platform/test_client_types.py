import inspect
from typing import get_args, get_type_hints

from puzzlery import client


def our_types(hints, found):
    for hint in hints:
        if isinstance(hint, type) and hint.__module__.startswith("puzzlery") and hint not in found:
            found.add(hint)
            our_types(get_type_hints(hint).values(), found)
        our_types(get_args(hint), found)
    return found


def test_the_client_exports_exactly_the_types_that_it_takes_and_returns():
    methods = inspect.getmembers(client.Client, inspect.isfunction)
    hints = [
        hint
        for name, method in methods
        if not name.startswith("_")
        for hint in get_type_hints(method).values()
    ]
    exported = {getattr(client, name) for name in client.__all__}
    classes = {each for each in exported if isinstance(each, type)}
    assert classes == our_types(hints, {client.Client, client.ApiError, client.Problem})


def test_an_old_client_can_read_any_reply_that_has_gained_a_field():
    methods = inspect.getmembers(client.Client, inspect.isfunction)
    replies = our_types([get_type_hints(method).get("return") for _, method in methods], set())
    assert client.SavedState in replies
    assert [each for each in replies if each.__struct_config__.forbid_unknown_fields] == []
