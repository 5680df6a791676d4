"""What plays tell a player's followers and clubs."""
