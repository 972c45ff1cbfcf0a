from numba import types
from numba.np.arrayobj import make_array


def test_numba_still_has_the_private_method_that_words_at_needs():
    """An intrinsic has no public way to return the array that it has built."""
    assert hasattr(make_array(types.int64[::1]), "_getvalue")
