#!/usr/bin/env python
from rpgsite.cli import main

if __name__ == "__main__":
    main()
