"""Hooks that PyInstaller finds by itself, so that a build has all that Surefoot needs."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
