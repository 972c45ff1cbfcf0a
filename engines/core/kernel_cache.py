"""Names the folder of each module's compiled kernels, loads a module, and prunes old folders.

numba notices a change only in a kernel's own file, so the folder is named after a hash of that file
and of every engine module that it imports, however indirectly. Several installations may share the
cache, so each leaves a claim in the folders that it uses.
"""

import json
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from engines.core.files import ENGINES_FOLDER, cache_folder, write_atomically

_IMPORT = re.compile(r"^from (engines[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_COMPILED = re.compile(rb"^@(?:kernel|helper|inlined)", re.MULTILINE)
_FOLDER_NAME = re.compile(r"((?:engines|tools)[\w.]*)-([0-9a-f]{16})")
_UNCLAIMED_SECONDS = 24 * 3600  # a newer folder may be about to get its claim

on_fraction: Callable[[float], None] = lambda fraction: None  # noqa: E731 (a program with a bar replaces it)


class _Installation(NamedTuple):
    sources: str
    environment: str
    compiler: str


@cache
def _this_installation() -> _Installation:
    from importlib import metadata  # slow to load, and the menu does without it

    compiler = f"{sys.implementation.cache_tag} {metadata.version('numba')}"
    return _Installation(str(ENGINES_FOLDER.parent), sys.prefix, compiler)


def _digest(data: bytes) -> str:
    from hashlib import sha256  # the menu does without this too

    return sha256(data).hexdigest()[:16]


def _source_of(module: str, sources: str) -> Path:
    return Path(sources, *module.split(".")).with_suffix(".py")


@cache
def _imports_of(module: str, sources: str) -> tuple[str, ...]:
    found = []
    for origin, names in _IMPORT.findall(_source_of(module, sources).read_text(encoding="utf-8")):
        found += [origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names))]
    return tuple(name for name in found if _source_of(name, sources).is_file())


def _reached_from(module: str, sources: str) -> list[Path]:
    reached, pending = {module}, [module]
    while pending:
        fresh = set(_imports_of(pending.pop(), sources)) - reached
        reached |= fresh
        pending += fresh
    return [_source_of(name, sources) for name in sorted(reached)]


@cache
def _fingerprint(module: str, installation: _Installation) -> str:
    sources = (source.read_bytes() for source in _reached_from(module, installation.sources))
    return _digest(b"".join([installation.compiler.encode(), *sources]))


def kernel_folder(module: str) -> Path:
    return cache_folder() / "kernels" / f"{module}-{_fingerprint(module, _this_installation())}"


def is_compiled(module: str) -> bool:
    """Whether importing the module will find all of its kernels in the cache."""
    return (kernel_folder(module) / "complete").exists()


@contextmanager
def _reporting(module: str) -> Iterator[None]:
    """Tell `on_fraction` how many of the module's functions are compiled, which keeps close to the time."""
    from numba.core import event

    sources = _reached_from(module, _this_installation().sources)
    total = sum(len(_COMPILED.findall(source.read_bytes())) for source in sources)
    compiled = set()

    class Counter(event.Listener):  # type: ignore[misc]
        def on_start(self, started: event.Event) -> None:
            pass

        def on_end(self, ended: event.Event) -> None:
            if (function := ended.data["dispatcher"].py_func).__module__.startswith("engines."):
                compiled.add(function)
                on_fraction(len(compiled) / total)

    with event.install_listener("numba:compile", Counter()):
        yield
    on_fraction(1)


@cache
def load(module: str) -> ModuleType:
    """Import a module of kernels, which compiles those that the cache lacks."""
    with nullcontext() if module in sys.modules or is_compiled(module) else _reporting(module):
        loaded = import_module(module)
    with suppress(OSError):  # an unwritable cache costs only time
        (claim_folder(module) / "complete").touch()
    return loaded


@cache
def claim_folder(module: str) -> Path:
    """The module's folder, marked as in use. A new claim means new sources, so it is the time to prune."""
    folder, claim = kernel_folder(module), json.dumps(_this_installation()).encode()
    file = folder / f"{_digest(claim)}.claim"
    with suppress(OSError):
        if not file.exists():
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(file, claim)
            _prune(folder.parent)
    return folder


@cache
def _prune(kernels: Path) -> None:
    for folder in kernels.iterdir():
        with suppress(OSError):  # another process may be pruning too
            if (name := _FOLDER_NAME.fullmatch(folder.name)) and not _is_in_use(folder, name[1], name[2]):
                shutil.rmtree(folder)


def _is_in_use(folder: Path, module: str, fingerprint: str) -> bool:
    this, claims = _this_installation(), list(folder.glob("*.claim"))
    users = [this]
    for claim in claims:
        with suppress(ValueError, TypeError):
            user = _Installation(*json.loads(claim.read_bytes()))
            if (user.sources, user.environment) != (this.sources, this.environment):
                users.append(user)
    for user in users:
        is_installed = Path(user.environment).is_dir() and _source_of(module, user.sources).is_file()
        if is_installed and _fingerprint(module, user) == fingerprint:
            return True
    return not claims and time.time() - folder.stat().st_mtime < _UNCLAIMED_SECONDS
