"""The Ursina playground and its command line.

Nothing is imported here, so that `surefoot --help` never waits for Ursina or Numba.
"""
