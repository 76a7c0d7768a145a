from rpgsite.settings import *  # noqa: F403
