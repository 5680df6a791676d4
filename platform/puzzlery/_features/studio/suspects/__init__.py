"""The queue of suspect plays, and the page that shows any play to an admin."""
