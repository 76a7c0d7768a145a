from rpgsite.cli import main

main()
