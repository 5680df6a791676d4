"""What `release.py` measures in both versions. Each module has a `compare(pair)`."""
