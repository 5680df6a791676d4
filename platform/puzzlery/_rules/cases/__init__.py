"""A designer's test cases: playing them through the fold, and saying why one fails."""
