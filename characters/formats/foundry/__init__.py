"""A character as an actor for Foundry's D35E system, version 2.4.3. Start at `actor.py`.

D35E shows the totals in the file until the first edit, and then works them all out again from the items. So
both are written, and each module knows the share of a number that D35E will add by itself.
"""
