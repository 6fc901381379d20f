import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy.errors import InputError
from numguard_spacy.files import (
    decode,
    dump_json,
    parse_json,
    read_data,
    read_text,
    refuse_replacing,
    write_atomically,
    write_bytes,
)

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices")
BOMB = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}, *a{n}]}}\n" for n in range(30))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["€5", "£3 – €4\r\n", "a;b\n" * 5000 + "é;±5 €", "€£€£–––", ""])
def test_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(f"−{text}".encode()) == f"−{text}"


@pytest.mark.parametrize("data", [b"\x81\x8d\xff", "79.2%".encode("utf-16-le")])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("f.json", '{"a":\n-}', "line 2, column 1: not valid JSON"),
        ("f.json", '{"name": "x", "value": 1, "value": 2}', "'value' is given twice in 'x'"),
        ("f.json", "[" * 100_000, "nested too deeply"),
        ("f.json", "1" * 5000, "too many digits"),
        ("f.json", "1e" + "9" * 30, "too many digits"),
        ("f.yaml", "a: 1\na: 2", "line 2.*duplicate key"),
        ("f.yaml", "a: [1\nb: 2", "line 2.*not valid YAML"),
        ("f.yaml", "a: 2026-02-30", "not valid YAML: day is out of range"),
        ("f.yaml", "a: !!python/name:os.getcwd", "not valid YAML"),
        ("f.yaml", "- " * 5000, "nested too deeply"),
        ("f.yaml", "&a [*a]", "nested too deeply"),
        ("f.yaml", BOMB, "aliases repeat too much"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_data_gets_one_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}: .*{message}") as error:
        read_data(tmp_path / name)
    assert "\n" not in str(error.value)


def test_yaml_is_exact_and_leaves_srsly_as_it_was(tmp_path):
    import srsly

    (tmp_path / "f.yaml").write_text("a: &x [0.1, 1e-12, no]\nb: *x")
    assert read_data(tmp_path / "f.yaml")["b"] == [Decimal("0.1"), Decimal("1e-12"), "no"]
    assert type(srsly.yaml_loads("0.1")) is float


def test_missing_and_large_files(tmp_path):
    with pytest.raises(InputError, match="nothing: No such file"):
        read_text(tmp_path / "nothing")
    (tmp_path / "large").write_text("x" * 11)
    with pytest.raises(InputError, match="large: the file is over the limit"):
        read_text(tmp_path / "large", limit=10)


def test_json_keeps_digits_and_escapes_controls():
    data = {"a": [Decimal("1E-12"), Decimal("0.30000000000000000001")], "b": "€\x1b\x9b\u202e\ud800"}
    text = dump_json(data)
    assert parse_json(text) == data and json.loads(text.encode())
    assert text.isprintable() and "€" in text


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_leaves_the_old_file(tmp_path, fault):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises((KeyboardInterrupt, InputError)), write_atomically(path) as stream:
        stream.write("new")
        raise fault
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@posix
def test_a_write_keeps_the_link_and_the_mode(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    with write_atomically(link) as stream:
        stream.write("new\r\n")
    assert link.is_symlink() and target.read_bytes() == b"new\r\n" and target.stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_directly(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(read_text, pipe)
        with write_atomically(pipe) as stream:
            stream.write("new")
    assert received.result() == "new" and pipe.is_fifo()


@posix
def test_redirected_standard_output_keeps_what_it_holds(tmp_path):
    (log := tmp_path / "log").write_text("old ")
    code = (
        "from pathlib import Path\nfrom numguard_spacy.files import *\n"
        "with write_atomically(Path('/dev/stdout')) as s: s.write('new')"
    )
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-c", code], stdout=stream, check=True)
    assert log.read_text() == "old new"


@posix
@pytest.mark.parametrize(
    ("name", "cause"), [("/dev/full", "No space"), ("no/out", "No such"), (".", "Is a dir")]
)
def test_a_write_error_names_the_path(tmp_path, name, cause):
    path = tmp_path / Path(name)
    with (
        pytest.raises(InputError, match=f"{path}: cannot write it: {cause}"),
        write_atomically(path) as stream,
    ):
        stream.write("new")


def test_bytes_are_written_as_they_are(tmp_path):
    write_bytes(tmp_path / "out", b"PK\xff\r\n")
    assert (tmp_path / "out").read_bytes() == b"PK\xff\r\n"


@posix
def test_a_later_run_clears_what_a_killed_one_left_and_nothing_else(tmp_path):
    def start(name):
        code = (
            "import sys, pathlib, numguard_spacy.files as files\n"
            "with files.write_atomically(pathlib.Path(sys.argv[1])) as stream:\n"
            "    print(flush=True); stream.write(input())"
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        writer = subprocess.Popen([sys.executable, "-c", code, tmp_path / name], **pipes)
        writer.stdout.readline()
        return writer

    (tmp_path / ".notes.partial").write_text("a user's")
    with start("slow") as slow, start("killed") as killed:
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.iterdir())) == 3
        write_bytes(tmp_path / "later", b"")
        slow.communicate(b"whole\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.partial", "later", "slow"]
    assert (tmp_path / "slow").read_text() == "whole"


@posix
def test_an_input_is_known_under_any_name(tmp_path):
    (source := tmp_path / "source").touch()
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    refuse_replacing([tmp_path / "new"], [source, None, tmp_path / "missing"])
    for name in ("source", "soft", "hard"):
        with pytest.raises(InputError, match="would overwrite the input"):
            refuse_replacing([tmp_path / name], [source])
