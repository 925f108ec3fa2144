import pytest

from wormup_widget import cli


def test_notebooks_are_copied_and_never_over_the_users_edits(tmp_path):
    first = cli.copy_notebooks(tmp_path / "new" / "folder")
    assert first.read_bytes() == cli.shipped_notebooks()[0].read_bytes()
    first.write_text("mine")
    assert cli.copy_notebooks(first.parent).read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"Cannot put the notebooks in .*file"):
        cli.main(["lab", "--folder", str(tmp_path / "file")])
