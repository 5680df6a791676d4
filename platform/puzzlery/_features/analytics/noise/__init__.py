"""Intervals for a query's means and shares, and whether its rows differ by more than noise."""
