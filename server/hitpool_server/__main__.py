from hitpool_server.cli import main

main()
