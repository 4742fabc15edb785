from hnefatafl_site.command import main

main()
