from tests.processes.sites import Site

INVITATION = "INSERT INTO hosting_invitation (label, key, places, used, last_day) VALUES ('A', 'k', ?, 0, '2027-01-01')"


def test_a_site_with_billions_of_places_on_an_invitation_moves_to_postgresql():
    with Site() as old, Site("hosted") as new:
        assert old.manage("migrate").returncode == 0
        with old.connect() as database, database:
            database.execute(INVITATION, [2**31])
        assert old.manage("backup", "copy").returncode == 0
        done = new.manage("restore", old.folder / "copy")
        assert done.returncode == 0, done.stderr
        assert "hosting.Invitation.places" in done.stderr
        assert new.value("SELECT places FROM hosting_invitation") == 32767
