"""Game configs, variants and puzzle files: their shapes, how they merge, and their checks."""
