import pytest

TABLE = "[tool.numguard-spacy]\n"


@pytest.fixture
def project(workspace, monkeypatch):
    """Runs `check` from a folder below the project's pyproject.toml."""

    def check(settings, *arguments, text="We shipped 412 orders."):
        workspace.write("pyproject.toml", f"{TABLE}{settings}\n")
        workspace.write("reports/pyproject.toml", "[tool.other]\n")
        workspace.write("reports/r.md", text)
        with monkeypatch.context() as patch:
            patch.chdir("reports")
            return workspace.run("check", "r.md", *arguments)

    return check


def test_paths_are_relative_to_the_file(project, workspace):
    done = project('facts = "facts.json"\nformat = "line"\nrequire = ["return_rate"]', text=workspace.GOOD)
    assert done.stdout == "FAIL r.md: required_facts: return_rate\n"


def test_flags_win(project):
    settings = 'first-edition = true\nprofile = "membership"'
    text = "Little has moved since the last report."
    assert project(settings, text=text).exit_code == 0
    assert project(settings, "--profile", "default", text=text).exit_code == 1


def test_a_profile_flag_sets_aside_a_default_config(project):
    assert project('facts = "facts.json"\nconfig = "gone.cfg"', "--profile", "membership").exit_code == 0


def test_a_flag_can_switch_a_default_off(project):
    text = "Little has moved since the last report."
    assert project("first_edition = true", text=text).exit_code == 1
    assert project("first-edition = true", "--no-first-edition", text=text).exit_code == 0


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('fact = "facts.json"', "no key 'fact'"),
        ('workers = "two"', "whole number"),
        ("workers = 0", "workers"),
        ('format = "xml"', "xml"),
        ("require = [1]", "list of names"),
        ("facts = ", "line 2"),
        ('profile = "default"\nconfig = "own.cfg"', "not both"),
    ],
)
def test_a_bad_table(project, workspace, settings, cause):
    error = workspace.error(project(settings))
    assert "pyproject.toml" in error
    assert cause in error
