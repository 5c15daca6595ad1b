"""Saving characters and putting them back: as values in this process, and as bytes for others."""
