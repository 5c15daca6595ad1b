"""Draws the pictures of "How it works": python docs/diagrams

It needs no display. Each picture plays a small scene, and draws what the controller really did.
"""

from pathlib import Path

from figures import FIGURES
from panel import page

FOLDER = Path(__file__).parents[1] / "images" / "how-it-works"

FOLDER.mkdir(parents=True, exist_ok=True)
for name, draw in FIGURES.items():
    page(draw()).save(FOLDER / f"{name}.png", optimize=True)
    print(f"wrote {name}.png")
