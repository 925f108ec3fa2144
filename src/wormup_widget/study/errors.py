class StudyFileError(ValueError):
    """A file that cannot be opened as a study, or a study too large to save. It says where."""
