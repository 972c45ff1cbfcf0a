"""The decorators that turn Python into machine code, and the records in which that code works.

`@kernel` marks what Python calls. It has one explicit signature, so it compiles (or loads from the
cache) when its module is imported, and a recursive one cannot crash through a second specialisation.
`@helper` and `@inlined` mark what only compiled code calls.

All three run without numba's reference counting, which would otherwise cost more than the search
itself: compiled code allocates nothing, and works in arrays that Python hands to it.

This is the only module that uses numba's private names. It has no public way to choose a cache folder for
one function, to survive a damaged cache, to turn reference counts off, or to optimise each function only
once. tests/engines/core/test_jit.py lists the names, and fails if one goes.
"""

import gc
import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

import numba
import numpy as np
import numpy.ma  # numba would import it during the first search, on that search's clock
from llvmlite.binding import Linkage
from numba.core import caching, codegen, compiler, funcdesc, registry, typeinfer
from numba.core.runtime import rtsys

from engines.core.kernel_cache import claim_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_FLAGS = {"nopython": True, "nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_KERNEL_PREFIX = "kernel "  # of a library's name, which unlike its class survives the cache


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


# numba optimises each function and makes machine code of it, then does both again in each caller, and in the
# caller's callers. Here that happens once, in the kernel.


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def add_linking_library(self, library: Any) -> None:
        """Copy in a helper that is called. A kernel is already loaded, so its name is enough."""
        if not library.name.startswith(_KERNEL_PREFIX):
            super().add_linking_library(library)


class _HelperLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """The kernels that call it do that."""

    def _finalize_final_module(self) -> None:
        self._finalized = True  # without machine code


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:  # a helper: LLVM may now change how it is called
                function.linkage = Linkage.internal
        passes, builder = self.codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _stable_symbol(name: str, _types: Any, **_tags: Any) -> Any:
    """numba's own symbols vary between processes, so a cached kernel could not call another by them."""
    return funcdesc.default_mangler(name, ())


class _RememberingTypes:
    """numba's typing context, which would work out each call's type again in every round of inference."""

    _signatures: ClassVar[dict[Any, Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        call = function, tuple(arguments), tuple(dict(keywords).items())
        if (signature := self._signatures.get(call)) is None:
            signature = self._context.resolve_function_type(function, arguments, keywords)
            self._signatures[call] = signature
        return signature


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.typingctx = _RememberingTypes(state.typingctx)
        generator, name = state.targetctx.codegen(), state.func_id.func_qualname
        if state.flags.no_cpython_wrapper:
            state.library, state.flags.no_compile = _HelperLibrary(generator, name), True
        else:
            state.library = _KernelLibrary(generator, _KERNEL_PREFIX + name)
            state.library.enable_object_caching()
            state.targetctx.mangler = _stable_symbol
        return super().define_pipelines()


class _Helper(registry.CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], *, forceinline: bool) -> None:
        flags = {**_FLAGS, "no_cpython_wrapper": True, "forceinline": forceinline}
        super().__init__(function, targetoptions=flags, pipeline_class=_Compiler)

    def __call__(self, *_arguments: Any) -> None:
        raise TypeError(f"only compiled code can call {self.__name__}")

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """numba would compile a helper anew for each constant that it is given."""
        return super().get_call_template(tuple(map(numba.types.unliteral, arguments)), keywords)

    def add_overload(self, compiled: Any) -> None:
        """numba knows a function by its entry point for Python. A helper has none, so its name stands in."""
        name = compiled.fndesc.mangled_name
        self.targetctx.insert_user_function(name, compiled.fndesc, [compiled.library])
        self.overloads[compiled.signature.args] = compiled._replace(entry_point=name)


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, or load it from the cache. It runs without the GIL."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.jit(**_FLAGS, pipeline_class=_Compiler)(function)
        dispatcher._cache = _ForgivingCache(function)
        was_collecting = gc.isenabled()
        gc.disable()  # the compiler keeps most of what it makes
        try:
            with typeinfer.register_dispatcher(dispatcher):  # lets the function call itself
                dispatcher.compile(signature)
        finally:
            if was_collecting:
                gc.enable()
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return decorate


def record(**fields: Any) -> np.dtype[np.void]:
    """The type of a kernel's record. A field is a numpy type, or for an array a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def helper(function: Function) -> Function:
    """Compile a function as part of the kernels that call it. It must not call itself."""
    return cast(Function, _Helper(function, forceinline=False))


def inlined(function: Function) -> Function:
    """A helper small or hot enough to be copied into each caller."""
    return cast(Function, _Helper(function, forceinline=True))
