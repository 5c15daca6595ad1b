"""Checks for arguments, and readers for text and TOML files, with errors that name the cause."""
