"""Names, lists and gear as people write them."""
