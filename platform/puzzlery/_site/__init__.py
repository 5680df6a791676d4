"""One running site: the parts of every domain, wired together."""
