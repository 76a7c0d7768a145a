"""Keeps released Python names working after their code has moved, been renamed or been replaced.

Nothing here is for new code. Each top-level package imports this once, which installs the finder.
"""

import sys

from compat.finder import ReleasedNames

sys.meta_path.insert(0, ReleasedNames())
