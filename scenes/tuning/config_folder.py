"""Where the user's presets and options are kept."""

import os
from pathlib import Path

import platformdirs

VARIABLE = "SUREFOOT_CONFIG_DIR"


def config_folder() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get(VARIABLE)
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_config_path("surefoot", appauthor=False)
