"""Makes a file's text safe to show."""

import re

# Control codes become their Unicode pictures; so that nothing can steer a terminal or reorder a line,
# C1 codes, direction overrides and lone surrogates become the replacement character.
_UNSAFE = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
# With DOS's end of file, zero-width spaces, and the BOMs of joined files.
_PADDING = re.compile("[\x00\x0b\x0c\x1a\u200b\u2060\ufeff]")
_WORDS_HYPHEN = "\x1e"  # the non-breaking one, as Word copies it


def printable(text: str) -> str:
    """The text with Unix line ends, and visible stand-ins for control characters.

    Every character keeps its offset, so that a game can be found again in the original.
    """
    text = _PADDING.sub(" ", text.replace("\r\n", " \n").replace("\r", "\n").replace(_WORDS_HYPHEN, "-"))
    return _UNSAFE.sub(
        lambda code: chr(_CONTROL_PICTURES + ord(code[0])) if code[0] < " " else "\ufffd", text
    )
