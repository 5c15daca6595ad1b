"""One reader for each mesh format. Each returns the triangles as the file has them."""
