"""A designer's test cases in the studio: running them, and showing how they went."""
