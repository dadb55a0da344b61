"""Error messages escape invisible characters and shorten long tokens."""

from pathlib import Path

import pytest
from converters import run_expecting_error
from project import BUILD, run

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

# A command, and a file with a placeholder for an invalid token.
FILES = {
    "homography": b"x,y,u,v\n0,0,0,0\n1,1,1,%s\n",
    "roadrom": b"x,y,width\n0,0,%s\n",
    "tunerom": b"instrument bell sine volume=%s\n",
    "textrom": b'page 0\n%s 1 "HI"\n',
}


def get_error_message(tool, token):
    Path("in.txt").write_bytes(FILES[tool] % token)
    return run_expecting_error(f"{tool} in.txt")


@pytest.mark.parametrize("tool", FILES)
def test_a_converter_escapes_invisible_characters(tool):
    token = "1\u200b\x1b2é".encode() + b"\xe9"
    assert r"1<U+200B><U+001B>2é\xe9" in get_error_message(tool, token)


@pytest.mark.parametrize("tool", FILES)
def test_a_long_token_is_shortened(tool):
    assert len(get_error_message(tool, b"z" * 5000)) < 200


@pytest.mark.parametrize(
    ("line", "shown"), [("30\xa0a=1", '"30<U+00A0>a=1"'), ("z" * 900, f'"{"z" * 40}"')], ids=len
)
def test_the_simulator_escapes_and_shortens_script_tokens(line, shown):
    assert (
        shown
        in run(
            BUILD / "sim/simulator_test_game", "--no-picture", "--input", "-", input=line, status=1
        ).stderr
    )
