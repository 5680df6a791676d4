"""The games that a site offers, as players are told of them."""
