"""The picture files that commands write."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import UsageError

if TYPE_CHECKING:
    from PIL.Image import Image


def require_picture_name(out: Path) -> None:
    if out.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise UsageError(f"{out}: the picture's name must end in .png or .jpg")


def save_picture(picture: "Image", out: Path) -> None:
    from ...world.inputs.saving import saving  # Importing the world takes a while.

    try:
        with saving(out) as stream:
            picture.save(stream, "png" if out.suffix.lower() == ".png" else "jpeg")
    except OSError as error:
        raise UsageError(f"{out}: cannot be written ({error.strerror})") from None
