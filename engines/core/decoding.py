"""From a file's bytes to text, for every reader."""

from typing import NamedTuple

from engines.core.errors import OptionError, UnreadableError, quoted

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp866", "koi8_r"]
_SAMPLE_SIZE, _MOST_SAMPLES = 512, 256
_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"\x1f\x8b": "gzip",
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7z",
    b"Rar!\x1a": "rar",
    b"\x28\xb5\x2f\xfd": "zstd",
}


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in the encoding given, or else in the one that its content suggests. Raises GameError."""
    for signature, archive in _ARCHIVES.items():
        if data.startswith(signature):
            raise UnreadableError(f"the file is compressed ({archive}): unpack it first")
    if encoding is not None:
        return _decode_as(data, encoding.strip())
    from charset_normalizer import from_bytes  # slow to load

    # Letters beyond ASCII are often only in a few names, which the default of five samples would miss.
    # Above a threshold of 0.1, a code page can win over valid UTF-8.
    samples = min(len(data) // _SAMPLE_SIZE + 1, _MOST_SAMPLES)
    match = from_bytes(
        data, samples, _SAMPLE_SIZE, threshold=0.1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnreadableError("the file is not text, or its encoding is unclear: save it as UTF-8")
    return Decoded(str(match), match.encoding)


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(f"the file is not in {quoted(encoding)}: see byte {error.start:,}") from None
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {quoted(encoding)} (try utf-8, cp1251 or cp866)") from None
