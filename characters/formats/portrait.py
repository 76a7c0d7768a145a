"""Turns a picture from an upload or a character file into the small JPEG that is kept."""

import re
import struct
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from characters.formats.shapes import FileRefused

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 25_000_000
MOST_JPEG_PIXELS = 80_000_000  # unless it is progressive, it is shrunk as it is read
LONGEST_SIDE = 640
MOST_SIDE = 20_000  # of what is read. Each row costs time, however short it is.
MOST_READS = 50_000  # a photo takes a few thousand
MOST_COSTLY = 50
# A JPEG's scan goes over every pixel again, each piece of its Exif copies the ones before, and a PNG's
# color profile can unpack to a megabyte.
_COSTLY = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]|Exif\x00\x00|iCCP")
_IN_PIECES = "The portrait is saved in too many pieces. Save it again as a plain JPEG or PNG."
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class _Source(BytesIO):
    """Ten megabytes can hold millions of empty chunks or comments, and Pillow would go through them all."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MOST_READS:
            raise FileRefused(_IN_PIECES)
        return super().read(size)


def make_portrait(raw: bytes, most_side: int = MOST_SIDE) -> bytes:
    """Upright, and only the pixels: a photo's place and date are left behind. Raises FileRefused."""
    if len(raw) > MOST_BYTES:
        raise FileRefused(f"The portrait is too large: it can be at most {MOST_BYTES // 2**20} MB.")
    try:
        picture = _read(raw, most_side)
    except FileRefused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_many_pixels() from error
    except UnidentifiedImageError as error:
        raise FileRefused("The portrait is not a JPEG, PNG, WebP or GIF picture.") from error
    except (OSError, SyntaxError, ValueError) as error:  # what Pillow's readers raise
        raise FileRefused("The portrait is damaged or cut short.") from error
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    saved = BytesIO()
    flat.save(saved, "JPEG", quality=85)
    return saved.getvalue()


def _too_many_pixels() -> FileRefused:
    return FileRefused(
        f"The portrait has too many pixels: a JPEG can have {MOST_JPEG_PIXELS // 10**6} million, "
        f"and a progressive one or another picture {MOST_PIXELS // 10**6} million."
    )


def _read(raw: bytes, most_side: int) -> Image.Image:
    if len(_COSTLY.findall(raw)) > MOST_COSTLY:
        raise FileRefused(_IN_PIECES)
    picture: Image.Image = Image.open(_Source(raw), formats=_FORMATS)
    declared = picture.width * picture.height
    if max(picture.size) > most_side:
        raise FileRefused(f"The portrait is too long: a side can have {most_side:,} pixels.")
    picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    held = declared if picture.info.get("progressive") else picture.width * picture.height
    if declared > MOST_JPEG_PIXELS or held > MOST_PIXELS:
        raise _too_many_pixels()
    picture.load()
    orientation = _orientation(picture)
    if picture.mode == "I;16":  # converting would clip its grays to white
        picture = picture.point(lambda gray: gray / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # With the photo's own tags, Pillow would write them all out again, and fail on any odd one.
    picture.info.clear()
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _orientation(picture: Image.Image) -> object:
    try:
        return picture.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, struct.error):  # damaged tags are no reason to refuse the pixels
        return 1
