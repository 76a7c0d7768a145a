"""Numbers and prices as people type them. Each reader raises ValueError with a message for the user."""

import re
import unicodedata
from decimal import Decimal

from inventory.goods.money import parse_coins
from inventory.ruletables.spreadsheets.refusals import shown

MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d|\d{{4}}))(?:[ T]\d\d?:\d\d.*)?"
    rf"|\d\d?:\d\d:\d\d|\d\d?(?:[-/]|\. ?){MONTH}\.?(?:[-/ ]\d{{2,4}})?|{MONTH}[-/]\d{{1,4}}",
    re.IGNORECASE,
)
SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:VALUE|REF|DIV/0|NUM|NULL|SPILL)!|###+)|Err:\d{3}")
SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "⁄": "/"})
FRACTIONS = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
FRACTION = re.compile(r"(?:([0-9]+)[ -]+)?([0-9]+)/([1-9][0-9]*)")
PLAIN = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?")
GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
IN_A_PRICE = re.compile(r"[.,]?[0-9]+(?:[.,'/][0-9]+| [0-9]{3}\b| [0-9]+/[0-9]+)*(?:e[+-]?[0-9]+)?")
LONGEST = 60


def refuse_mangled(text: str) -> None:
    if DATE.fullmatch(text):
        raise ValueError(
            f"{shown(text)} is a date. A spreadsheet may have made it from a value such as 19-20 or 1/2: "
            "format the column as text, and type the value again."
        )
    if SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError(f"{shown(text)} is a spreadsheet's error, not a value.")


def _unsigned(text: str, whole: bool) -> Decimal | None:
    if fraction := FRACTION.fullmatch(text):
        return int(fraction[1] or 0) + Decimal(fraction[2]) / int(fraction[3])
    grouped = GROUPED.fullmatch(text)
    if grouped and PLAIN.fullmatch(text):
        # One mark before three digits. Nobody writes a price or a count as 1,500 to mean one and a half,
        # and an export writes a weight of 1.125, but never 1.500.
        if "," in text and whole:
            return Decimal(text.replace(",", ""))
        if "," in text or whole or text.endswith("0"):
            large, small = re.sub("[.,]", "", text), Decimal(text.replace(",", ".")).normalize()
            raise ValueError(f"{shown(text)} is ambiguous. Write {large} or {small:f}.")
    if PLAIN.fullmatch(text):
        return Decimal(text.replace(",", "."))
    return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}") if grouped else None


def _plain(text: str) -> str:
    for symbol, fraction in FRACTIONS.items():
        text = text.replace(symbol, fraction)
    return " ".join(unicodedata.normalize("NFKC", text).translate(SIGNS).lower().split())


def read_number(text: str, *, whole: bool) -> Decimal:
    plain = _plain(text)
    digits = plain[1:].lstrip() if plain.startswith(("+", "-")) else plain
    number = _unsigned(digits, whole) if len(text) <= LONGEST else None
    if number is None:
        raise ValueError(f"{shown(text)} is not a number.")
    if whole and number != number.to_integral_value():
        raise ValueError(f"{shown(text)} is not a whole number.")
    return -number if plain.startswith("-") else number


def read_price(text: str, unit: str) -> int:
    """In copper. A bare number counts `unit`."""

    def plainly(found: re.Match[str]) -> str:
        number = _unsigned(found[0], whole=True)
        return "?" if number is None else f"{number:f}"

    if len(text) > LONGEST:
        raise ValueError(f"{shown(text)} is not a price.")
    plain = IN_A_PRICE.sub(plainly, _plain(text).removesuffix("."))
    try:
        return parse_coins(plain, unit).total_cp
    except ValueError as error:
        raise ValueError(f"{shown(text)} is not a price. {error}") from error
