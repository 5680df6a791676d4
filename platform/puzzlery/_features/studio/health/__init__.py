"""How often each live augmentation fires, and why it does not."""
