"""The decorators that turn Python into machine code, and the records in which that code works.

`@kernel` marks what Python calls. It has one explicit signature, so it compiles (or loads from the
cache) when its module is imported, and a recursive one cannot crash through a second specialisation.
`@helper` and `@inlined` mark what only compiled code calls.

All three run without numba's reference counting, which would otherwise cost more than the search
itself: compiled code allocates nothing, and works in arrays that Python hands to it.

This is the only module that uses numba's private names. It has no public way to choose a cache folder for
one function, to survive a damaged cache, or to turn reference counts off. tests/engines/core/test_jit.py
lists the names, and fails if one goes.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import numpy.ma  # numba would import it during the first search, on that search's clock
from numba.core import caching, typeinfer
from numba.core.runtime import rtsys

from engines.core.kernel_cache import claim_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_FLAGS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = claim_folder(function.__module__)
        self._line = function.__code__.co_firstlineno

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return str(self._line)

    @classmethod
    def from_function(cls, function: Callable[..., Any], _file: str) -> "_Locator":
        return cls(function)


class _CacheFiles(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Puts a checksum before each kernel: damaged machine code would load, and crash when it runs."""

    def _save_data(self, name: str, data: Any) -> None:
        pickled = self._dump(data)
        with self._open_for_write(self._data_path(name)) as file:
            file.write(hashlib.sha256(pickled).digest() + pickled)

    def _load_data(self, name: str) -> Any:
        stored, size = Path(self._data_path(name)).read_bytes(), hashlib.sha256().digest_size
        checksum, pickled = stored[:size], stored[size:]
        return pickle.loads(pickled) if hashlib.sha256(pickled).digest() == checksum else None


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache whose damaged or unwritable files cost a compile and nothing more."""

    _impl_class = _CacheFiles

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that its compiler knows. Machine code needs only the runtime.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def _compile(dispatcher: Any, signature: Any) -> Any:
    with typeinfer.register_dispatcher(dispatcher):  # lets the function call itself
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, or load it from the cache. It runs without the GIL."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(**_FLAGS)(function)
        dispatcher._cache = _ForgivingCache(function)
        return cast(Function, _compile(dispatcher, signature))

    return decorate


def record(**fields: Any) -> np.dtype[np.void]:
    """The type of a kernel's record. A field is a numpy type, or for an array a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def helper(function: Function) -> Function:
    """Compile a function as part of the kernels that call it. It must not call itself."""
    return cast(Function, numba.njit(**_FLAGS, no_cpython_wrapper=True)(function))


def inlined(function: Function) -> Function:
    """A helper small or hot enough to be copied into each caller."""
    return cast(Function, numba.njit(**_FLAGS, no_cpython_wrapper=True, forceinline=True)(function))
