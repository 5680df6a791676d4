"""Browser games from other makers, which run in a frame and speak Puzzmo's SDK protocol."""
