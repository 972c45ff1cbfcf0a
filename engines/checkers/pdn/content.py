"""A PDN file's bytes and their encoding. A large file is never decoded whole: as text it doubles in size."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engines.core import UnreadableError
from engines.core.decoding import CODE_PAGES, encoding_of, line_at, not_in

LARGEST_FILE = 256 * 2**20
_BLOCK = 2**20
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^\r\n]*")  # to the end of its line
# European letters and punctuation. Other UTF-8 can be a word of a code page by chance, as `ход` is in cp866.
_LIKE_UTF_8 = re.compile(rb"[\xc2-\xc5\xd0\xd1][\x80-\xbf]|\xe2[\x80\x96\x97]")
_WORD_START = re.compile(rb"[A-Za-z]*\Z")
_RARER_CODE_PAGES = ("cp1257", "cp1254", "cp850", "koi8-u", "mac-cyrillic")
_SAMPLE_LINES, _LONGEST_WORD = 200, 20


@dataclass(frozen=True)
class Content:
    """In `encoding` a BOM is a character, so any part of the text encodes to the bytes that it came from."""

    data: bytes | bytearray
    encoding: str
    is_guess: bool = False  # the encoding is a code page that nobody has confirmed

    @classmethod
    def of(cls, data: bytes, encoding: str | None = None) -> "Content":
        """The encoding is worked out unless given. Raises GameError unless all of the data is in it."""
        name = _reversible(encoding_of(data, encoding), data)
        content = cls(data, name, is_guess=encoding is None and not name.startswith("utf"))
        for _ in content.texts(0, _BLOCK):
            pass
        return content

    def texts(self, offset: int, size: int) -> Iterator[str]:
        """The text from a byte on, `size` bytes at a time."""
        decoder = codecs.getincrementaldecoder(self.encoding)()
        for start in range(offset, len(self.data), size):
            held = len(decoder.getstate()[0])
            try:
                yield decoder.decode(self.data[start : start + size], start + size >= len(self.data))
            except UnicodeDecodeError as error:
                raise not_in(self.encoding, self.data, start - held + error.start) from None

    def mixed_lines(self) -> tuple[int, int] | None:
        """A line that is in UTF-8 and one that is not, if a file that is read as a code page has both."""
        if self.encoding.startswith("utf") or not _LIKE_UTF_8.search(self.data):
            return None
        in_utf_8 = other = None
        for line in _BEYOND_ASCII.finditer(self.data):
            try:
                line[0].decode()
                in_utf_8 = in_utf_8 or (line if _LIKE_UTF_8.search(line[0]) else None)
            except UnicodeDecodeError:
                other = other or line
            if in_utf_8 and other:
                first, second = (line_at(self.data, each.start(), "ascii") for each in (in_utf_8, other))
                return first, second
        return None


def samples_by_encoding(path: Path) -> dict[str, str]:
    """A file's first words beyond ASCII as each encoding that fits it reads them, for a person to choose."""
    data, words = read_bytes(path), []
    for line in islice(_BEYOND_ASCII.finditer(data), _SAMPLE_LINES):
        start = _WORD_START.search(data, max(line.start() - _LONGEST_WORD, 0), line.start())
        words += re.split(rb'[\s"{}\]]+', (start[0] if start else b"") + line[0])
    sample = b" ".join(dict.fromkeys(word for word in words if not word.isascii()))
    samples = {}
    for encoding in ("utf-8", *CODE_PAGES, *_RARER_CODE_PAGES):
        with suppress(UnreadableError):
            name = Content.of(data, encoding).encoding  # which fails unless the whole file fits
            samples[name] = sample.decode(encoding)
    return samples


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise cannot_read(path, error) from None
    check_size(len(data))  # a pipe has no size beforehand
    return data


def cannot_read(path: Path, error: OSError) -> UnreadableError:
    return UnreadableError(f"cannot read {str(path)!r}: {error.strerror}")


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise UnreadableError(
            f"a PDN file may be at most {LARGEST_FILE >> 20} MB; split it into smaller ones"
        )


def _reversible(encoding: str, data: bytes) -> str:
    name = encoding.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-{'be' if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else 'le'}"
    return "utf-8" if name == "ascii" else name
