from server.processes import roles


def test_each_process_starts_in_the_folder_that_holds_our_packages():
    for child in roles.children("127.0.0.1", 8000):
        assert (child.folder / "config" / "settings.py").is_file()
