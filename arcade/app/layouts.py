"""Letter keys under a Cyrillic layout do what the Latin letter on the same key does."""

from textual import events
from textual.keys import key_to_character

_LETTERS = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_KEYS = {
    **_LETTERS,
    **{letter.upper(): latin.upper() for letter, latin in _LETTERS.items()},
    **{"х": "left_square_bracket", "ъ": "right_square_bracket", "б": "comma", "ю": "full_stop"},
    **{
        "Х": "left_curly_bracket",
        "Ъ": "right_curly_bracket",
        "Б": "less_than_sign",
        "Ю": "greater_than_sign",
    },
}


def in_latin(event: events.Key) -> events.Key:
    modifiers, plus, letter = event.key.rpartition("+")
    key = modifiers + plus + _KEYS.get(letter, letter)
    return event if key == event.key else events.Key(key, key_to_character(key))
