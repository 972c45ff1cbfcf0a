"""Runs people's files as modules, and again when they have been edited. Only the worker uses it."""

import importlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from engines.core.errors import AlgorithmError
from engines.core.plugins.algorithm import OwnAlgorithm
from engines.core.plugins.blame import explain


class Folder:
    """The files of one folder, which may import each other. An edit to any makes all of them run again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[Path, ModuleType] = {}
        self._sources: dict[Path, bytes | None] = {}
        sys.path.append(str(path))  # last, so that a file called random.py hides nothing
        sys.dont_write_bytecode = True  # which would miss an edit made within the same second

    def function_of(self, algorithm: OwnAlgorithm) -> Any:
        if any(_read(path) != source for path, source in self._sources.items()):
            self._forget()
        if algorithm.path not in self._modules:
            self._modules[algorithm.path] = self._run(algorithm.path)
        if not hasattr(self._modules[algorithm.path], algorithm.function):
            raise AlgorithmError(f"{algorithm.path.name} has no function {algorithm.function}")
        return getattr(self._modules[algorithm.path], algorithm.function)

    def _run(self, path: Path) -> ModuleType:
        module = ModuleType(f"own_{path.stem}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # dataclasses look their module up
        importlib.invalidate_caches()
        try:
            self._sources[path] = source = path.read_bytes()
            exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise AlgorithmError(explain(error, str(path))) from error
        finally:
            self._sources = {file: _read(file) for file in self._imported().values()} | self._sources
        return module

    def _imported(self) -> dict[str, Path]:
        files = {name: vars(module).get("__file__") for name, module in _loaded_modules()}
        return {name: Path(file) for name, file in files.items() if file and Path(file).parent == self._path}

    def _forget(self) -> None:
        for name in self._imported():
            del sys.modules[name]
        self._modules, self._sources = {}, {}


def _loaded_modules() -> list[tuple[str, ModuleType]]:
    return [(name, module) for name, module in list(sys.modules.items()) if isinstance(module, ModuleType)]


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
