from wpcore.cli import main

main()
