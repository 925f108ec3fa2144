import nbformat
import pytest
from nbformat.sign import NotebookNotary

from wormup_widget import cli
from wormup_widget.hosts.jupyter import notebook_copies


def test_notebooks_are_copied_and_never_over_the_users_edits(tmp_path):
    first = cli.copy_notebooks(tmp_path / "new" / "folder")
    assert first.read_bytes() == cli.shipped_notebooks()[0].read_bytes()
    first.write_text("mine")
    assert cli.copy_notebooks(first.parent).read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"Cannot put the notebooks in .*file"):
        cli.main(["lab", "--folder", str(tmp_path / "file")])


def write(path, source, **more):
    path.parent.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source, **more)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def sources(folder):
    return {path.stem: nbformat.read(path, 4).cells[0].source for path in folder.glob("*.ipynb")}


def test_an_upgrade_renews_unedited_copies_and_goes_beside_edited_ones(tmp_path):
    def release(source):
        shipped = [write(tmp_path / "shipped" / f"{name}.ipynb", source) for name in "ab"]
        news = notebook_copies.update_copies(shipped, folder)
        assert notebook_copies.update_copies(shipped, folder) == []
        return news

    folder = tmp_path / "mine"
    assert release("one") == []
    write(folder / "a.ipynb", "one", execution_count=3)
    write(folder / "b.ipynb", "mine")
    for source in ("two", "three"):
        assert release(source) == [
            "Renewed, since you had not edited them: a.ipynb.",
            "You have edited b.ipynb, so its new version is b-new.ipynb.",
        ]
        assert sources(folder) == {"a": source, "b": "mine", "b-new": source}
    write(folder / "b-new.ipynb", "mine too")
    release("four")
    assert sources(folder) == {"a": "four", "b": "mine", "b-new": "mine too", "b-new-2": "four"}


def test_a_copy_that_the_record_does_not_know_is_left_alone(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    write(folder / "a.ipynb", "old")
    notebook_copies.update_copies([write(tmp_path / "a.ipynb", "new")], folder)
    assert sources(folder) == {"a": "old", "a-new": "new"}


def test_the_copies_are_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    copy = nbformat.read(cli.copy_notebooks(tmp_path), 4)
    assert not NotebookNotary().check_signature(copy)
    notebook_copies.trust(cli.shipped_notebooks())
    assert NotebookNotary().check_signature(copy)
