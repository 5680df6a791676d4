"""The Identity page: the name, colours, links and order of games, as one form."""
