"""Writes the manual's generated pages: python docs/generate

Run it after changing a setting, a public signature or a public docstring.
"""

import api_page
import settings_page

for module in (api_page, settings_page):
    module.PATH.write_text(module.page(), encoding="utf-8", newline="\n")
    print(f"Wrote {module.PATH}")
