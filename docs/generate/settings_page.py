"""The settings page, made from the fields of Settings."""

import itertools
from pathlib import Path

from surefoot.controller import Settings
from surefoot.controller.data.fields import FieldInfo, describe

PATH = Path(__file__).parents[1] / "reference/settings.md"

INTRODUCTION = """\
<!-- Made by `python docs/generate`. To change a row, edit the field in the source. -->

# Settings

A `Settings` object holds everything about a character's size and movement that can be tuned. \
Every field is a keyword argument with a default, so you name only the ones that you want to change.

Settings are immutable, and `replace` returns a changed copy. To retune a character, assign the \
copy to its `settings` between two steps. A value that is not allowed raises a `ValueError`.

```python
from surefoot.controller import Settings

floaty = Settings(gravity=9).replace(jump_height=2)
floaty.save("floaty.toml")
assert Settings.load("floaty.toml") == floaty
```

`save` writes a TOML file that holds `format = 1` and every field. When `load` reads a file that \
leaves a field out, that field gets its default. The playground's \
[presets](../how-to/presets.md) are files of this kind.

The tables give the whole range that each field allows. The sliders in the playground's panel \
cover only the useful part of that range.
"""


def row(field: FieldInfo) -> str:
    default, allowed = {
        "number": (f"{field.default} {field.unit}", "{:g} to {:g}".format(*field.valid)),
        "count": (str(field.default), "a whole number, {:g} to {:g}".format(*field.valid)),
        "switch": (f"`{field.default}`", "`True`, `False`"),
        "choice": (f'`"{field.default}"`', ", ".join(f'`"{each}"`' for each in field.choices)),
        "mask": ("all layers", "32 bits"),
    }[field.kind]
    return f"| `{field.name}` | {default.replace('.0 ', ' ')} | {allowed} | {field.help} |\n"


def page() -> str:
    text = INTRODUCTION
    for group, fields in itertools.groupby(describe(Settings), key=lambda field: field.group):
        text += (
            f"\n## {group.title()}\n\n| field | default | allowed | meaning |\n|---|---|---|---|\n"
        )
        text += "".join(map(row, fields))
    return text
