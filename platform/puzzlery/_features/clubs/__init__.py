"""Clubs: a few friends with a feed, and boards that their owner writes."""
