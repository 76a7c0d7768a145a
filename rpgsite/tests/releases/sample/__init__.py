"""Makes a small site with one of everything.

It runs inside the release being recorded, so it keeps to pages, commands and names that have not moved.
"""
