"""Spending a budget: the basics in a fixed order, then whatever gains most for its price."""
