"""The state that plays build up, and the step that adds one play to it."""
