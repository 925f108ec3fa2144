"""What makes Run All harmless: a cell that is run again acts where it acted before."""
