"""Presets, the folder where they are kept, and figures that follow from the settings."""
