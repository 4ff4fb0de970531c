import pytest

from server.processes import roles


def test_each_process_starts_in_the_folder_that_holds_our_packages():
    for child in roles.children("127.0.0.1", 8000):
        assert (child.folder / "config" / "settings.py").is_file()


@pytest.mark.parametrize(
    ("cores", "shares"),
    [
        ([0, 1], [[0], [1]]),
        ([0, 1], [[0, 1]]),
        ([4, 5, 6, 7, 9], [[4, 6, 9], [5, 7]]),
        ([0, 1], [[0, 1], [0, 1], [0, 1]]),
        ([], [[], []]),
    ],
)
def test_web_processes_get_cores_of_their_own_if_there_are_enough(cores, shares):
    assert roles.share_out(cores, len(shares)) == shares
