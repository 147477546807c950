"""The real npm and pip, on small packages in a folder."""

import json
import os
import tarfile
from zipfile import ZipFile

import pytest

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle import toolchain


@pytest.fixture
def pins(tmp_path, monkeypatch):
    monkeypatch.setenv("MESHLIFE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setattr(toolchain, "HERE", tmp_path)
    (tmp_path / "wheels.txt").write_text(f"tiny==1 --hash=sha256:{'0' * 64}")

    def pin(dependencies, locked):
        package = {"name": "pins", "dependencies": dependencies}
        lock = {"lockfileVersion": 3, "packages": {"": package, **locked}}
        (tmp_path / "package.json").write_text(json.dumps(package))
        (tmp_path / "package-lock.json").write_text(json.dumps(lock))

    pin({}, {})
    return pin


def test_a_missing_node_says_what_to_install(pins, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MeshlifeError, match=r"Install Node\.js 20"):
        toolchain.toolchain()


def test_an_unreachable_package_says_that_the_first_build_needs_the_network(pins):
    pins({"tiny": "1.0.0"}, {"node_modules/tiny": {"version": "1.0.0"}})
    with pytest.raises(MeshlifeError, match=r"npm could not fetch.*needs the network"):
        toolchain.toolchain()


def test_an_npm_package_with_the_wrong_hash_is_refused(pins, tmp_path):
    with tarfile.open(tmp_path / "tiny.tgz", "w:gz") as archive:
        archive.add(tmp_path / "package.json", "package/package.json")
    source = f"file:{tmp_path / 'tiny.tgz'}"
    locked = {"version": "1.0.0", "resolved": source, "integrity": f"sha512-{'A' * 86}=="}
    pins({"tiny": source}, {"node_modules/tiny": locked})
    with pytest.raises(MeshlifeError, match=r"npm could not fetch.*pinned hash"):
        toolchain.toolchain()


def test_a_wheel_with_the_wrong_hash_is_refused(pins, tmp_path):
    with ZipFile(tmp_path / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
    with pytest.raises(MeshlifeError, match=r"pip could not fetch.*pinned hash"):
        toolchain.toolchain()
