import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def _run() -> None:
    # By default the collector takes a sixth of a short command, in its imports and as it exits.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from puzzlery._cli import main

    main()


if __name__ == "__main__":
    _run()
