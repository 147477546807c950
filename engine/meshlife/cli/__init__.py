"""The `meshlife` command, a file to each group of subcommands."""
