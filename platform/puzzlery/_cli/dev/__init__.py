"""`puzzlery dev`: a throw-away site that follows the folder of a game in progress."""
