"""A field as PNG or GIF, in the colours of the SVG."""

from io import BytesIO
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops, ImageDraw

from meshlife.base.errors import MeshlifeError
from meshlife.drawing.colouring import GROUND, LINE, Colouring
from meshlife.drawing.framing import Framing, box_round
from meshlife.drawing.lighting import lit
from meshlife.drawing.pixel_map import NO_CELL, pixel_map
from meshlife.spaces.geometry import Geometry, Rectangle

MAX_PIXELS = 1 << 26
MAX_SIDE = 65_535  # GIF's limit
MAX_FILM_PIXELS = 1 << 29  # over all the frames of a GIF

_USUAL_SIDE = 800
_SHRUNK_FROM, _SHRUNK_SIDE = 4096, 1024  # the longer side of a picture of the plane
_OUTLINED_FROM = 8  # pixels to a cell
_SAMPLES = 3  # across a pixel, where edges are smoothed
_PALETTE = 256
_ON_A_LINE = NO_CELL - 1
_LONGEST_DELAY = 65_535  # hundredths of a second


def framing_at(geometry: Geometry, box: Rectangle, scale: int | None = None) -> Framing:
    """Frame a box at `scale` pixels across a cell or, by default, with about 800 pixels on its longer side."""
    cells = max(box.width, box.height) / geometry.cell_width
    usual: float = max(1 if geometry.is_square_grid else 2, round(_USUAL_SIDE / cells))
    if not geometry.extent and usual * cells > _SHRUNK_FROM:
        usual = _SHRUNK_SIDE / cells
    framing = Framing(geometry, box, max(1, round((scale or usual) * box.width / geometry.cell_width)))
    width, height = framing.width, framing.height
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise MeshlifeError(
            f"At a scale of {scale or usual} the picture has {width:,} × {height:,} pixels. "
            f"The limits are {MAX_SIDE:,} on a side and {MAX_PIXELS:,} in all."
            + ("" if geometry.extent else " Without a scale it is shrunk to fit.")
        )
    return framing


class Canvas:
    """Which cell each pixel shows, worked out once for any number of frames."""

    def __init__(self, framing: Framing, samples: int = 1) -> None:
        self.framing = framing
        if framing.is_shrunk:
            return
        left, top, across, down = framing.box
        width, height = framing.width * samples, framing.height * samples
        # Extra rows and columns show where the last ones meet another cell.
        box = Rectangle(left, top, across * (1 + samples / width), down * (1 + samples / height))
        owners = pixel_map(framing.finite, box, width + samples, height + samples)
        self._owners = owners[:height, :width]
        if round(framing.cell_pixels, 6) >= _OUTLINED_FROM:
            gaps = (owners[:-1, :-1] != owners[1:, :-1]) | (owners[:-1, :-1] != owners[:-1, 1:])
            for _ in range(samples - 1):
                gaps = gaps[:-1, :-1] | gaps[1:, :-1] | gaps[:-1, 1:]
            self._owners[gaps] = NO_CELL
        if (lines := framing.geometry.lines) is not None:
            mask = Image.new("1", (width, height))
            pen = ImageDraw.Draw(mask)
            ends = (framing.geometry.centres[lines] - (left, top)) * (width / across)
            for line in ends.reshape(-1, 4).tolist():
                pen.line(line, 1, samples)
            self._owners[np.asarray(mask) & (self._owners == NO_CELL)] = _ON_A_LINE

    def painted(self, colouring: Colouring) -> Image.Image:
        colours = [*(swatch.colour for swatch in colouring.legend), GROUND, LINE][:_PALETTE]
        if self.framing.is_shrunk:
            pixels = self.framing.specks(colouring)
        else:
            # `_ON_A_LINE` and `NO_CELL` pick the last two entries. With a full palette, they look like dead cells.
            ground = len(colouring.legend)
            beyond = np.array([each * (each < _PALETTE) for each in (ground + 1, ground)], np.uint8)
            pixels = np.append(self.framing.classes(colouring), beyond)[self._owners]
        image = Image.fromarray(pixels)
        image.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
        return image


def _shaded(image: Image.Image, framing: Framing) -> Image.Image:
    """The image with a globe's shading, if its geometry has lights."""
    if not framing.geometry.lights:
        return image
    return Image.fromarray(lit(np.asarray(image.convert("RGB")), framing))


def gif_frame(canvas: Canvas, colouring: Colouring) -> Image.Image:
    """One frame, as the image with a palette that a GIF needs."""
    image = _shaded(canvas.painted(colouring), canvas.framing)
    return image if image.mode == "P" else image.quantize(_PALETTE, dither=Image.Dither.NONE)


def png_of(framing: Framing, colouring: Colouring) -> bytes:
    """The bytes of a PNG file. Edges are smoothed unless the cells are squares or the picture is very large."""
    is_large = framing.width * framing.height * _SAMPLES**2 > MAX_PIXELS
    if framing.geometry.is_square_grid or framing.is_shrunk or is_large:
        image = Canvas(framing).painted(colouring)
    else:
        image = Canvas(framing, _SAMPLES).painted(colouring).convert("RGB").reduce(_SAMPLES)
    file = BytesIO()
    _shaded(image, framing).save(file, "PNG")
    return file.getvalue()


def usual_png(geometry: Geometry, colouring: Colouring) -> bytes:
    """A PNG of the whole field at the default size."""
    return png_of(framing_at(geometry, box_round(geometry, colouring)), colouring)


class _Frame(NamedTuple):
    image: Image.Image
    changed: tuple[int, int, int, int]
    delay: int


class GifWriter:
    """Writes each frame as it comes, and only the part that changed.

    Pillow's own `save` holds every frame, and adds up the delays of equal ones until they overflow.
    """

    def __init__(self, file: BinaryIO, fps: int) -> None:
        self._file, self._step = file, round(100 / fps)
        self._first_palette: list[int] | None = None
        self._waiting: _Frame | None = None  # until its delay is known

    def add(self, image: Image.Image) -> None:
        waiting, whole = self._waiting, (0, 0, *image.size)
        if waiting is None:
            self._first_palette = image.getpalette()
            self._file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
            self._waiting = _Frame(image, whole, self._step)
            return
        is_comparable = image.getpalette() == waiting.image.getpalette()
        changed = ImageChops.difference(image, waiting.image).getbbox() if is_comparable else whole
        if changed or waiting.delay + self._step > _LONGEST_DELAY:
            self._write(waiting)
            self._waiting = _Frame(image, changed or (0, 0, 1, 1), self._step)
        else:
            self._waiting = waiting._replace(delay=waiting.delay + self._step)

    def close(self) -> None:
        assert self._waiting
        self._write(self._waiting)
        self._file.write(b";")

    def _write(self, frame: _Frame) -> None:
        self._file.writelines(
            GifImagePlugin.getdata(
                frame.image.crop(frame.changed),
                frame.changed[:2],
                duration=10 * frame.delay,
                disposal=1,  # the next frame is drawn over this one
                include_color_table=frame.image.getpalette() != self._first_palette,
            )
        )
