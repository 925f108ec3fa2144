"""Setting a table up by hand."""
