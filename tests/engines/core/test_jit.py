"""How kernels are compiled and cached, and the private names of numba on which that is built."""

import subprocess
import sys
from pkgutil import resolve_name

import numba
import pytest
from numba.core import event

from engines.core import jit

# All that engines/core/jit.py uses or overrides. An override whose original has gone would fail silently.
PRIVATE_NAMES = [
    "numba.core.caching:_CacheLocator.get_cache_path",
    "numba.core.caching:_CacheLocator.get_source_stamp",
    "numba.core.caching:_CacheLocator.get_disambiguator",
    "numba.core.caching:_CacheLocator.from_function",
    "numba.core.caching:CompileResultCacheImpl._locator_classes",
    "numba.core.caching:CompileResultCacheImpl.filename_base",
    "numba.core.caching:CompileResultCacheImpl.locator",
    "numba.core.caching:IndexDataCacheFile._save_data",
    "numba.core.caching:IndexDataCacheFile._load_data",
    "numba.core.caching:IndexDataCacheFile._dump",
    "numba.core.caching:IndexDataCacheFile._data_path",
    "numba.core.caching:IndexDataCacheFile._open_for_write",
    "numba.core.caching:FunctionCache._impl_class",
    "numba.core.caching:FunctionCache._load_overload",
    "numba.core.caching:FunctionCache.load_overload",
    "numba.core.caching:FunctionCache.save_overload",
    "numba.core.caching:FunctionCache.flush",
    "numba.core.codegen:JITCodeLibrary.add_linking_library",
    "numba.core.codegen:JITCodeLibrary.enable_object_caching",
    "numba.core.codegen:JITCodeLibrary._optimize_final_module",
    "numba.core.codegen:JITCodeLibrary._finalize_final_module",
    "numba.core.codegen:JITCodeLibrary._finalized",
    "numba.core.codegen:JITCPUCodegen._module_pass_manager",
    "numba.core.compiler:Compiler.define_pipelines",
    "numba.core.compiler:Flags.no_compile",
    "numba.core.cpu:CPUContext.insert_user_function",
    "numba.core.cpu:CPUContext.mangler",
    "numba.core.cpu:CPUTargetOptions._nrt",
    "numba.core.funcdesc:default_mangler",
    "numba.core.registry:CPUDispatcher.add_overload",
    "numba.core.registry:CPUDispatcher.get_call_template",
    "numba.core.runtime:rtsys.initialize",
    "numba.core.typeinfer:register_dispatcher",
    "numba.core.typing:Context.resolve_function_type",
]


def triangle(rows):
    return rows + triangle(rows - 1) if rows else 0


@pytest.mark.parametrize("name", PRIVATE_NAMES)
def test_numba_still_has_a_private_name_that_we_use(name):
    assert resolve_name(name) is not None


def test_numba_still_has_the_private_attributes_that_we_set_or_read():
    cache = numba.njit(cache=True)(triangle)._cache
    assert {"_impl", "_cache_path", "_cache_file"} <= set(vars(cache))


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """A function that makes the kernel anew, runs it, and says whether that took a compile."""

    def compiles(folder=tmp_path):
        monkeypatch.setattr(jit, "claim_folder", lambda module: folder)
        with event.install_recorder("numba:compile") as recorder:
            assert jit.kernel(numba.int64(numba.int64))(triangle)(4) == 10
        return bool(recorder.buffer)

    return compiles


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("nbi", lambda data: data[:20]),
        ("nbc", lambda data: data[:100]),
        ("nbc", lambda data: data[:1024] + bytes(512) + data[1536:]),  # this would load, and crash
    ],
)
def test_an_empty_cache_is_filled_and_a_damaged_one_mended(compiles, tmp_path, kind, damage):
    assert (compiles(), compiles()) == (True, False)
    (file,) = tmp_path.glob(f"*.{kind}")
    file.write_bytes(damage(file.read_bytes()))
    assert (compiles(), compiles()) == (True, False)


def test_an_unwritable_cache_costs_only_a_compile(compiles, tmp_path):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file" / "cache")


@jit.helper
def scaled(number, factor):
    return number * factor


def scaled_thrice(number):
    return scaled(number, 2) + scaled(number, 3) + scaled(number, number)


def test_a_helper_is_compiled_once_whatever_constants_it_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "claim_folder", lambda module: tmp_path)
    assert jit.kernel(numba.int64(numba.int64))(scaled_thrice)(10) == 150
    assert scaled.signatures == [(numba.int64, numba.int64)]


def test_python_cannot_call_a_helper():
    with pytest.raises(TypeError, match="only compiled code can call scaled"):
        scaled(1, 2)


TWO_KERNELS = """
import pathlib, sys, numba
from engines.core import jit

jit.claim_folder = lambda module: pathlib.Path(__file__).parent
for _ in range(int(sys.argv[1])):  # moves on the numbers that numba puts in its symbols
    numba.njit(lambda: 0)()

@jit.kernel(numba.int64(numba.int64))
def callee(rows):
    return rows + callee(rows - 1) if rows else 0

@jit.kernel(numba.int64(numba.int64))
def caller(rows):
    return 2 * callee(rows)

print(caller(4), len(callee.stats.cache_hits), len(caller.stats.cache_hits))
"""


def test_a_cached_kernel_calls_one_that_another_process_compiled(tmp_path):
    def run(other_functions):
        command = [sys.executable, tmp_path / "kernels.py", str(other_functions)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def forget(name):
        (index,) = tmp_path.glob(f"*{name}*.nbi")
        index.unlink()

    (tmp_path / "kernels.py").write_text(TWO_KERNELS)
    assert run(0) == "20 0 0"
    forget("callee")
    assert run(1) == "20 0 1"
    forget("caller")
    assert run(2) == "20 1 0"
