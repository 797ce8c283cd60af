"""The command: one small file per subcommand, which parses options, calls the library and prints."""
