"""Compression for replies that hold a game's view."""

from litestar.config.compression import CompressionConfig
from litestar.middleware import DefineMiddleware
from litestar.middleware.compression import CompressionMiddleware

# A crossword's view is 15 kB or more, and a phone gets it with each move.
GZIP_VIEWS = DefineMiddleware(
    CompressionMiddleware,
    config=CompressionConfig("gzip", minimum_size=4_096, gzip_compress_level=3),
)
