from pathlib import Path

import pytest

from meshlife_site import OWN_CONTENT


@pytest.fixture
def calls(monkeypatch):
    made = []

    def build_site(out, source, single_file, overwrite):
        made.append((out, source, single_file, overwrite))
        return out or Path("dist")

    monkeypatch.setattr("meshlife_site.builder.build_site", build_site)
    monkeypatch.setattr("meshlife_site.serving.serve", lambda *arguments: made.append(arguments))
    return made


def test_the_site_commands_hand_their_options_to_the_builder(meshlife, calls):
    meshlife("build", "--overwrite")
    meshlife("build", "mine", "--out", "public", "--single-file")
    meshlife("serve", "mine", "--port", 8123)
    assert calls == [
        (None, OWN_CONTENT, False, True),
        (Path("public"), Path("mine"), True, False),
        (Path("mine"), None, 8123),
    ]


def test_build_says_which_site_it_builds(meshlife, calls):
    assert meshlife("build", "--out", "www").out.splitlines() == [
        "There is no site.toml here, so this builds meshlife's own site.",
        "Built meshlife's own site into www",
    ]
    Path("site.toml").touch()
    assert meshlife("build").out == f"Built the site in {Path.cwd()} into dist\n"


def test_new_starts_a_site_once(meshlife):
    assert meshlife("new", "mine").status == 0
    assert Path("mine/site.toml").is_file()
    assert "mine" in meshlife("new", "mine").refusal
