"""How granian's workers find the application.

granian takes the name of a function with no arguments, so the arguments go through the environment.
A command line would show their secrets to other users.

granian puts the current folder on the import path, where a host's `random.py` could hide Python's.
So this module imports only what a worker has loaded already, and then puts the path back.
"""

import os
import pickle
import sys
from collections.abc import Callable

TARGET = f"{__name__}:create"
_VARIABLE = "_PUZZLERY_WORKER"


def give_to_workers(load_app: Callable[[], object]) -> None:
    # The inner pickle is loaded second, since loading it imports modules.
    os.environ[_VARIABLE] = pickle.dumps((sys.path, pickle.dumps(load_app))).hex()


def create() -> object:
    # Removed, so that the programs that a worker starts do not inherit the secrets.
    sys.path[:], load_app = pickle.loads(bytes.fromhex(os.environ.pop(_VARIABLE)))
    return pickle.loads(load_app)()
