"""Turns a picture from an upload or a character file into the small JPEG that is kept."""

from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from characters.formats.shapes import FileRefused

MOST_BYTES = 10 * 2**20
MOST_PIXELS = 25_000_000
MOST_JPEG_PIXELS = 80_000_000  # a JPEG is shrunk while it is read, so it takes little memory
LONGEST_SIDE = 640
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def make_portrait(raw: bytes) -> bytes:
    """Upright, and only the pixels: a photo's place and date are left behind. Raises FileRefused."""
    if len(raw) > MOST_BYTES:
        raise FileRefused(f"The portrait is too large: it can be at most {MOST_BYTES // 2**20} MB.")
    try:
        picture = _read(raw)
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
        f"and another picture {MOST_PIXELS // 10**6} million."
    )


def _read(raw: bytes) -> Image.Image:
    picture: Image.Image = Image.open(BytesIO(raw), formats=_FORMATS)
    declared = picture.width * picture.height
    picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if declared > MOST_JPEG_PIXELS or picture.width * picture.height > MOST_PIXELS:
        raise _too_many_pixels()
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # converting would clip its grays to white
        picture = picture.point(lambda gray: gray / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return picture
