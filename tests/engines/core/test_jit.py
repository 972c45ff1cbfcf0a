"""The cache of compiled kernels, and the private names of numba on which it is built."""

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
    "numba.core.cpu:CPUTargetOptions._nrt",
    "numba.core.runtime:rtsys.initialize",
    "numba.core.typeinfer:register_dispatcher",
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
