"""Familiars, animal companions, mounts and servants: creatures of the bestiary that follow a master."""
