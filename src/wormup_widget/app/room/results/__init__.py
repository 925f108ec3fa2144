"""What classes have done, as rows, files and plots."""
