import compat  # noqa: F401  (keeps released import paths working)
