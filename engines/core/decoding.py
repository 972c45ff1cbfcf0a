"""From a file's bytes to text, and from text to its lines, for every reader."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from engines.core.errors import OptionError, UnreadableError, quoted

CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp866", "koi8-r")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
TRAILING_COMMENT = re.compile(r"\s+#.*")
_BLOCK = 2**10
_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"\x1f\x8b": "gzip",
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7z",
    b"Rar!\x1a": "rar",
    b"\x28\xb5\x2f\xfd": "zstd",
}


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in the encoding given, or else in the one that its content suggests. Raises GameError."""
    encoding = encoding_of(data, encoding)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise not_in(encoding, data, len(data) - len(error.object) + error.start) from None


def encoding_of(data: bytes, given: str | None = None) -> str:
    """Python's name for it. Raises GameError."""
    for signature, archive in _ARCHIVES.items():
        if data.startswith(signature):
            raise UnreadableError(f"the file is compressed ({archive}): unpack it first")
    if given is not None:
        try:
            "".encode(given.strip())  # which refuses the codecs that are not for text, too
            return codecs.lookup(given.strip()).name
        except (LookupError, ValueError):
            raise OptionError(f"unknown encoding {quoted(given)} (try utf-8, cp1251 or cp866)") from None
    import chardet  # slow to load

    # It tells code pages apart by the first 16 kB that it is given, so those must not be all ASCII.
    start = next((at for at in range(0, len(data), _BLOCK) if not data[at : at + _BLOCK].isascii()), 0)
    found = chardet.detect(data[start:], max_bytes=len(data) + 1, include_encodings=_UNICODE + CODE_PAGES)
    return codecs.lookup(found["encoding"] or "utf-8").name


def not_in(encoding: str, data: bytes | bytearray, offset: int) -> UnreadableError:
    """The error for a byte that the encoding does not have."""
    line = line_at(data, offset, encoding)
    return UnreadableError(f"line {line:,} is not in {encoding}: the file mixes encodings, or is not text")


def line_at(data: bytes | bytearray, offset: int, encoding: str) -> int:
    return len(re.findall("\r\n?|\n", data[:offset].decode(encoding, "replace"))) + 1


class PositionText(NamedTuple):
    """A position's text with the number of its first line, or why those lines cannot be read."""

    line: int
    text: str
    error: str | None = None


def content_lines(text: str) -> Iterator[PositionText]:
    """The lines of a file of positions, without blank ones and comments."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = line.replace("\ufeff", "").strip().rstrip("\x1a")  # marks left by joined or DOS files
        if line and not line.startswith(("#", "//")):
            yield PositionText(number, line if line.startswith("{") else TRAILING_COMMENT.sub("", line))


def json_fault(text: str, message: str) -> str:
    """A lone backslash swallows its closing quote, so the parser's own message points elsewhere."""
    return r'the slant \ must be written "\\"' if re.search(r':\s*"\\"\s*[,}]', text) else message
