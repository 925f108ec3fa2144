"""The study editor: notes, marks, branches, what-ifs, comparing and advice."""
