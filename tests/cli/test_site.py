from pathlib import Path


def test_the_site_commands_hand_their_options_to_the_builder(meshlife, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "meshlife_site.builder.build_site", lambda *paths, single_file: calls.append((*paths, single_file))
    )
    monkeypatch.setattr("meshlife_site.serving.serve", lambda *arguments: calls.append(arguments))
    meshlife("build")
    meshlife("build", "mine", "--out", "public", "--single-file")
    meshlife("serve", "mine", "--port", 8123)
    assert calls == [(None, None, False), (Path("public"), Path("mine"), True), (Path("mine"), None, 8123)]


def test_new_starts_a_site_once(meshlife):
    assert meshlife("new", "mine").status == 0
    assert Path("mine/site.toml").is_file()
    assert "mine" in meshlife("new", "mine").refusal
