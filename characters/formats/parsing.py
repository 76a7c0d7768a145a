"""From the bytes of a file, however it was saved, to parsed JSON."""

import json
from typing import Any, NoReturn

from characters.formats.shapes import FileRefused, quote

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 32  # a character file nests 7 deep
MAX_DIGITS = 40
TOO_DEEP = f"The file is nested too deeply: more than {MAX_DEPTH} levels of lists and objects."


def _encoding_refusal(error: UnicodeDecodeError) -> FileRefused:
    if error.reason in ("truncated data", "unexpected end of data"):
        return FileRefused("The file is cut short: it ends in the middle of a character.")
    return FileRefused(f"The file is not UTF-8 or UTF-16 text (at byte {error.start:,}). Save it as UTF-8.")


def _constant(name: str) -> NoReturn:
    raise FileRefused(f"The file holds {name}, which is not a number that JSON allows.")


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise FileRefused(f"The file holds a number of {len(digits):,} digits, starting {digits[:12]}.")
    return int(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise FileRefused(f"The file gives {quote(name)} twice in one object.")
        found[name] = value
    return found


def _syntax_refusal(error: json.JSONDecodeError) -> FileRefused:
    if not error.doc.strip():
        return FileRefused("The file is empty.")
    place = f"line {error.lineno}, column {error.colno}"
    rest = error.doc[error.pos :].strip()
    if error.msg == "Extra data" and rest.startswith("{"):
        return FileRefused(f"The file holds more than one character: another starts at {place}.")
    if not error.doc.lstrip().startswith(("{", "[")):
        start = quote(error.doc.lstrip()[:20])
        return FileRefused(f"This is not a character file: it is not JSON, and starts with {start}.")
    if rest.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        return FileRefused(
            f"The file is not valid JSON at {place}: a comma comes before the closing bracket."
        )
    # A file cut inside a word such as `null` fails at the start of that word.
    in_last_token = len(rest) < 12 and not set(rest) & set('}]"')
    if error.msg != "Extra data" and (in_last_token or error.msg.startswith("Unterminated string")):
        return FileRefused(f"The file is cut short: its JSON breaks off at {place}.")
    return FileRefused(f"The file is not valid JSON at {place}: {error.msg.removesuffix(' at').lower()}.")


def _check_depth(document: Any) -> None:
    layer = [document]
    for _ in range(MAX_DEPTH):
        layer = [
            child
            for parent in layer
            if isinstance(parent, list | dict)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if any(isinstance(value, list | dict) for value in layer):
        raise FileRefused(TOO_DEEP)


def parse(raw: bytes) -> Any:
    """Callers need read no more than MAX_BYTES + 1 bytes of a file."""
    if len(raw) > MAX_BYTES:
        raise FileRefused("The file is too large: a character file is at most 2 MB.")
    try:
        document = json.loads(raw, parse_constant=_constant, parse_int=_integer, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        raise _encoding_refusal(error) from error
    except json.JSONDecodeError as error:
        raise _syntax_refusal(error) from error
    except RecursionError as error:
        raise FileRefused(TOO_DEEP) from error
    _check_depth(document)
    return document
