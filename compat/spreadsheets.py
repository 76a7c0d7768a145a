"""Wrappers for released names of the spreadsheet import."""

import codecs

from inventory.ruletables.spreadsheets.text_files import read_text

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def decode(raw: bytes) -> str:
    return read_text(raw)[0]
