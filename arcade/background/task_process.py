"""The process in which the app compiles kernels or builds tables. Its arguments are MODULE [ARG...].

With arguments the module is run as a program; without, it is only imported. The process ends when its
standard input closes, so it cannot outlive the app, however the app ends.
"""

import os
import runpy
import sys
import threading

from engines.core import kernel_cache

_NICENESS = 5


def _exit_with_parent() -> None:
    # On Windows a pending read blocks all other use of its pipe, and numpy's libraries look at standard
    # input as they load. So the pipe moves to a descriptor that nobody else knows.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def main() -> None:
    _exit_with_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    del sys.argv[0]
    if sys.argv[1:]:
        runpy.run_module(sys.argv[0], run_name="__main__")
    else:
        kernel_cache.on_fraction = print
        kernel_cache.load(sys.argv[0])


if __name__ == "__main__":
    main()
