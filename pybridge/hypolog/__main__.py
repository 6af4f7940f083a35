from hypolog.cli.main import main

main()
