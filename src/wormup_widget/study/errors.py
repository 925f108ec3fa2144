class StudyFileError(ValueError):
    """A file that cannot be opened as a study, or a study too large to save. It says where.

    >>> from wormup_widget import Study
    >>> try:
    ...     Study.load(__file__)
    ... except StudyFileError as error:
    ...     str(error).endswith("at line 1, column 1.")
    True
    """
