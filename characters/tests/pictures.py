"""Pictures to upload."""

from io import BytesIO

from PIL import Image


def picture(kind="PNG", size=(60, 40), mode="RGB", color="red", **options):
    saved = BytesIO()
    Image.new(mode, size, color).save(saved, kind, **options)
    return saved.getvalue()
