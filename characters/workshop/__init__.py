"""The Workshop: upgrading and making items, copying spells, and paying for services."""
