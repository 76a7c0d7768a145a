"""The totals that the SRD prints for each monster, and how the engine's sheets compare with them."""
