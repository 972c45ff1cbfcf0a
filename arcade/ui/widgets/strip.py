"""A row of the screen that takes few bytes to send, which matters over ssh."""

from functools import lru_cache

from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual.strip import Strip


class CompactStrip(Strip):
    """Textual sets and resets both colours for every segment. This sends only the codes that change."""

    def crop(self, start: int, end: int | None = None) -> Strip:
        cropped = super().crop(start, end)
        return CompactStrip(cropped, cropped.cell_length)

    def render(self, console: Console) -> str:
        parts, in_force = [], ("", "", "")
        for text, style, _ in self:
            wanted = attributes, _, paper = _codes(style or Style.null(), console.color_system)
            if text.isspace() and not attributes:  # any ink will do
                wanted = attributes, in_force[1], paper
            if wanted != in_force:
                parts.append(_change(in_force, wanted))
            parts.append(text)
            in_force = wanted
        return "".join(parts) + "\x1b[0m"


@lru_cache(maxsize=4096)
def _codes(style: Style, system: str | None) -> tuple[str, str, str]:
    """The ANSI codes for its attributes, its ink and its paper."""
    parts = style.without_color, Style(color=style.color), Style(bgcolor=style.bgcolor)
    attributes, ink, paper = (Strip.render_ansi(part, COLOR_SYSTEMS[system or "truecolor"]) for part in parts)
    return attributes, ink, paper


@lru_cache(maxsize=4096)
def _change(before: tuple[str, ...], after: tuple[str, ...]) -> str:
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    needs_reset = before[0] not in ("", after[0]) or not all(new for _, new in changed)
    codes = ["0", *filter(None, after)] if needs_reset else [new for _, new in changed]
    return f"\x1b[{';'.join(codes)}m"
