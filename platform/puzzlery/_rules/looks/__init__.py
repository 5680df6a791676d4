"""Looks: a puzzle's colours and stylesheet, and the CSS that is made of them."""
