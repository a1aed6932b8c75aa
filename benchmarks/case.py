"""Time one case in a process of its own, for `run.py`: case.py MODULE.FUNCTION[:piped] INPUT...

Prints the case's description, and each input's CPU seconds and the peak memory so far, as JSON.
"""

import json
import resource
import sys
from importlib import import_module
from pathlib import Path

from timing import best_time, megabytes, timed


def main(name: str, *paths: str) -> None:
    name, _, option = name.partition(":")
    module, function = name.split(".")
    case = getattr(import_module(f"{module}_cases"), function)
    figures = []
    for path in paths:
        call = case(Path(path), **({option: True} if option else {}))
        seconds = timed(call)[1] if figures else best_time(call)
        figures.append((seconds, megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)))
    print(json.dumps([case.__doc__, figures]))


if __name__ == "__main__":
    main(*sys.argv[1:])
