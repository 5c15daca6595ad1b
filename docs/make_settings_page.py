"""Writes settings.md from the fields of Settings. Run it after changing one."""

import itertools
from pathlib import Path

from surefoot.controller import Settings
from surefoot.controller.data.fields import FieldInfo, describe

INTRODUCTION = """# Settings

`Settings` is frozen and checked, and every field is a keyword with a default.

```python
from surefoot.controller import Settings

floaty = Settings(gravity=9).replace(jump_height=2)
floaty.save("floaty.toml")
assert Settings.load("floaty.toml") == floaty
```

A saved file is TOML with `format = 1` and every field. A field that is left out gets its default.
The panel's sliders cover the useful part of each range.
This page is made by `docs/make_settings_page.py`.
"""


def row(field: FieldInfo) -> str:
    default, allowed = {
        "number": (f"{field.default} {field.unit}", "{:g} to {:g}".format(*field.valid)),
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


if __name__ == "__main__":
    (Path(__file__).parent / "reference/settings.md").write_text(page(), encoding="utf-8")
