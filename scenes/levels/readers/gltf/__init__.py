"""The reader for glTF 2.0 files, in both their JSON and their binary form."""
