"""The playground's panel and its time bar."""
