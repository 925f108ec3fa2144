"""The error that a study's file can raise."""


class StudyFileError(ValueError):
    """A file that cannot be opened as a study, or a study too large to save. It says where.

    >>> import pathlib, tempfile
    >>> from wormup_widget import Study
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "cut.wormup.json")).write_bytes(b'{"format": ')
    ...     Study.load(path)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    wormup_widget.study.errors.StudyFileError: Cannot open ... It is cut short at line 1, column 12.
    """
