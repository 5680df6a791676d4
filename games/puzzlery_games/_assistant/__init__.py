"""The Wordle assistant. `tools` and `marks` load with every command, so they avoid numpy."""
