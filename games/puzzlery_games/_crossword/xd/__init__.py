"""The body: the .xd format, with Puzzmo's additions and a few of our own."""
