"""Users' text, made safe for the places where D35E shows it."""

from html import escape

from characters.formats.wording import one_line

# D35E runs a note as a JavaScript template, in which these would begin code or end the text.
_CODE_SIGNS = {ord(sign): f"&#{ord(sign)};" for sign in "`$\\"}


def label(text: str) -> str:
    """A name. Some of D35E's pages put one into their HTML as it is."""
    return one_line(text).translate(str.maketrans('<>"', "‹›”")) or "Unnamed"


def note(text: str) -> str:
    return escape(one_line(text), quote=False).translate(_CODE_SIGNS)


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{note(line)}</p>" for text in texts for line in text.splitlines() if line.strip())
