"""The files that constructors send, each read into a sheet."""
