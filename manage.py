#!/usr/bin/env python
from hnefatafl_site.command import main

if __name__ == "__main__":
    main()
