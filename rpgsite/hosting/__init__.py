"""Starting, serving, backing up, and what a visitor sees when something goes wrong."""
