"""The page where designers edit content and try it on a play."""
