"""Previews of looks, and the assets in staging."""
